// One corner of a quad. The inputs are the fields of `Quad`.
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 sides;
layout(location = 2) in vec4 source;
layout(location = 3) in vec4 tint;
layout(location = 4) in vec4 options;
layout(location = 5) in vec2 origin_eighths;

uniform vec2 quad_scene_size;
uniform vec2 quad_texture_size;
// The part of a canvas that is shown.
uniform vec4 quad_part;

// None of these is `flat`, which Safari can do only at great cost.
// The place in the texture, the atlas page and the flash.
out vec4 quad_sampling;
out vec4 quad_ink;
#ifdef QUAD_FORMS
// The picture's left, top, width and height in the texture.
out vec4 quad_picture;
// The place in the picture from 0 to 1, the form, and the number of the palette swap.
out vec4 quad_local;
#endif

const float TURNED = 32768.0;
const float PLACES = 2048.0;
const float TAU = 6.2831853;

void main() {
    vec2 along = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec4 picture = source;
    bool is_turned = picture.w >= TURNED;
    picture.w -= is_turned ? TURNED : 0.0;
#ifdef QUAD_FORMS
    vec3 spare = floor(picture.xyz / PLACES);
    picture.xyz -= spare * PLACES;
#ifdef QUAD_CANVAS
    picture = quad_part;
#endif
    float form = spare.x;
    if (form == QUAD_OUTLINE) {
        along += (along * 2.0 - 1.0) / picture.zw;
    } else if (form >= QUAD_NEAR_HALF) {
        along.x *= 1.0 - along.y;
    }
#endif

    vec2 pixel;
    if (is_turned) {
        vec2 arm = (picture.zw * along - origin_eighths / 8.0) * sides.xy;
        float angle = (fract(sides.w / TAU + 0.5) - 0.5) * TAU;
        pixel = corner + arm * cos(angle) + vec2(-arm.y, arm.x) * sin(angle);
    } else {
        pixel = corner + sides.xy * along.x + sides.zw * along.y;
    }
    gl_Position = vec4(pixel / quad_scene_size * 2.0 - 1.0, 0.0, 1.0);

#ifdef QUAD_FORMS
    along = form == QUAD_FAR_HALF ? 1.0 - along : along;
    quad_picture = picture;
    quad_local = vec4(along, form, spare.y + spare.z * 32.0);
#endif
    quad_sampling = vec4((picture.xy + picture.zw * along) / quad_texture_size, options.x, options.y / 255.0);
    quad_ink = tint;
}
