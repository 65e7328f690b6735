// One corner of a quad. The inputs are the fields of `Quad`.
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 sides;
layout(location = 2) in vec4 source;
layout(location = 3) in vec4 tint;
layout(location = 4) in vec4 options;
layout(location = 5) in vec2 origin_eighths;

uniform vec2 scene_size;
uniform vec2 page_size;

out vec2 uv;
flat out vec4 ink;
flat out vec4 extra;

const float TURNED = 32768.0;
const float TAU = 6.2831853;

void main() {
    vec2 along = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 size = source.zw;
    vec2 pixel;
    if (size.y >= TURNED) {
        size.y -= TURNED;
        vec2 arm = (size * along - origin_eighths / 8.0) * sides.xy;
        float angle = (fract(sides.w / TAU + 0.5) - 0.5) * TAU;
        pixel = corner + arm * cos(angle) + vec2(-arm.y, arm.x) * sin(angle);
    } else {
        pixel = corner + sides.xy * along.x + sides.zw * along.y;
    }
    gl_Position = vec4(pixel / scene_size * 2.0 - 1.0, 0.0, 1.0);
    uv = (source.xy + size * along) / page_size;
    ink = tint;
    extra = vec4(options.x, options.y / 255.0, options.zw);
}
