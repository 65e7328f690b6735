// Scene pixels to one of the target's.
uniform vec2 quad_pixel_size;

#ifdef QUAD_LENS
// For each lens, one inside another: the x and the y of its corners, and 1 for inside or -1 for outside.
uniform int quad_lenses;
uniform vec4 quad_lens_xs[16];
uniform vec4 quad_lens_ys[16];
uniform float quad_lens_sides[16];

// A point is inside when an odd number of edges pass to its right.
bool quad_is_inside(vec2 point, vec4 xs, vec4 ys) {
    // Settles an edge that runs through a pixel's middle, as polygons do.
    const float PAST_MIDDLE = 1.0 / 4099.0;
    vec4 crosses = abs(step(ys, point.yyyy) - step(ys.yzwx, point.yyyy));
    vec4 at = xs + (point.y - ys) * (xs.yzwx - xs) / mix(vec4(1.0), ys.yzwx - ys, crosses);
    return (int(dot(crosses, step(point.xxxx, at + PAST_MIDDLE))) & 1) == 1;
}
#endif

// Whether every lens shows this pixel.
bool quad_is_shown() {
    bool is_shown = true;
#ifdef QUAD_LENS
    for (int lens = 0; lens < quad_lenses; lens++) {
        bool is_inside = quad_is_inside(gl_FragCoord.xy * quad_pixel_size, quad_lens_xs[lens], quad_lens_ys[lens]);
        is_shown = is_shown && is_inside == (quad_lens_sides[lens] > 0.0);
    }
#endif
    return is_shown;
}
