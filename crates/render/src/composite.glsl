// The one pass at the size of the window: enlarges the scene, adds the glow, and lays the tube's pattern over both.

uniform sampler2D scene;
uniform sampler2D bloom;
uniform vec2 scene_size;
uniform vec2 output_size;
// One over the width, in scene pixels, of the blend between two neighbours.
uniform vec2 sharpness;
uniform float bloom_strength;
uniform float curvature;
uniform float vignette;
// How many scanlines there are, their phase in turns, and their depth.
uniform vec3 lines;
// The mask's strength, and its stripes across the picture.
uniform vec2 mask;
// One over the most that the pattern can add, as a share of a pixel's light.
uniform float headroom;

in vec2 uv;
out vec4 color;

// How far the pattern may push light past white, where it is lost. Without any, bright colours would show no lines.
const float SPILL = 0.16;

// cos(2 pi turns), to within 0.0002.
float wave(float turns) {
    float ramp = abs(fract(turns) * 4.0 - 2.0) - 1.0;
    return ramp * (1.5706 - ramp * ramp * (0.6432 - 0.0726 * ramp * ramp));
}

void main() {
    vec2 at = uv;
    vec2 centred = uv * 2.0 - 1.0;
#ifdef CURVE
    at = 0.5 + 0.5 * centred * (1.0 + curvature * 0.2 * centred.yx * centred.yx);
#endif

#ifdef BLEND
    // Flat inside each scene pixel and bilinear across its edges, so all pixels look as wide and nothing shimmers.
    vec2 place = at * scene_size;
    vec2 edge = floor(place + 0.5);
    vec3 rgb = texture(scene, (edge + clamp((place - edge) * sharpness, -0.5, 0.5)) / scene_size).rgb;
#else
    vec3 rgb = texture(scene, at).rgb;
#endif

#ifdef BLOOM
    rgb = min(rgb + texture(bloom, at).rgb * bloom_strength, 1.0);
#endif

#if defined(LINES) || defined(GRILLE)
    // The pattern averages 1 over light, for which the square of a colour stands in, so brightness is kept. A pure
    // cosine has no harmonics to beat against the window's rows.
    vec3 pattern = vec3(1.0);
#ifdef LINES
#ifdef ROWS
    float turns = uv.y * lines.x;
#else
    float turns = at.y * lines.x;
#endif
    pattern -= lines.z * wave(turns + lines.y);
#endif
#ifdef GRILLE
    float stripe = floor(fract(uv.x * mask.y) * 3.0);
    pattern *= mix(vec3(1.0 - mask.x * 0.5), vec3(1.0 + mask.x), equal(vec3(stripe), vec3(0.0, 1.0, 2.0)));
#endif
    // Near white there is no room for the peaks, so the pattern flattens, as a bright beam widens.
    vec3 light = rgb * rgb;
    rgb = sqrt(max(light + (pattern - 1.0) * min(light, (1.0 + SPILL - light) * headroom), 0.0));
#endif

#ifdef CLASSIC
    ivec2 pixel = ivec2(uv * output_size);
    bvec3 lit = equal(ivec3((pixel.y & 1) == 0 ? pixel.x & 3 : 3), ivec3(0, 1, 2));
    rgb *= any(lit) ? mix(vec3(1.0 - mask.x * 0.5), vec3(1.0), lit) : vec3(1.0 - mask.x);
#endif

#ifdef VIGNETTE
    vec2 square = centred * centred;
    vec2 shade = 1.0 - vignette * square * square;
    rgb *= shade.x * shade.y;
#endif

#ifdef CURVE
    vec2 inside = clamp(min(at, 1.0 - at) * output_size + 0.5, 0.0, 1.0);
    rgb *= inside.x * inside.y;
#endif
    color = vec4(rgb, 1.0);
}
