uniform sampler2DArray atlas;

in vec2 uv;
flat in vec4 ink;
flat in vec4 extra;
out vec4 color;

#ifdef LENS
// Scene pixels to one of the target's.
uniform vec2 pixel_size;
// For each of up to four lenses, one inside another: the x and the y of its corners, and 1 for inside or -1 for outside.
uniform vec4 lens_xs[4];
uniform vec4 lens_ys[4];
uniform vec4 lens_sides;

// Settles an edge that runs through a pixel's middle, as polygons do.
const float PAST_MIDDLE = 1.0 / 4099.0;

// A point is inside when an odd number of edges pass to its right.
bool is_inside(vec2 point, vec4 xs, vec4 ys) {
    vec4 crosses = abs(step(ys, point.yyyy) - step(ys.yzwx, point.yyyy));
    vec4 at = xs + (point.y - ys) * (xs.yzwx - xs) / mix(vec4(1.0), ys.yzwx - ys, crosses);
    return (int(dot(crosses, step(point.xxxx, at + PAST_MIDDLE))) & 1) == 1;
}
#endif

void main() {
    color = texture(atlas, vec3(uv, extra.x));
    // With premultiplied alpha, white is the alpha itself.
    color.rgb = mix(color.rgb, color.aaa, extra.y);
    color *= ink;
#ifdef LENS
    for (int lens = 0; lens < 4 && lens_sides[lens] != 0.0; lens++) {
        if (is_inside(gl_FragCoord.xy * pixel_size, lens_xs[lens], lens_ys[lens]) != (lens_sides[lens] > 0.0)) {
            color = vec4(0.0);
        }
    }
#endif
}
