// Downsamples, grades, and then posterises with an ordered dither.
uniform sampler2D source;
uniform int side;
uniform float saturation;
uniform sampler2DArray table;
uniform vec3 domain_min;
uniform vec3 domain_max;
uniform float table_strength;
// The levels of a channel, less one.
uniform float steps;
// The nearest colour to each, in a cube of 64.
uniform sampler2DArray palette;
uniform float dither;
// Less than 1 where there are subpixels, so that the pattern keeps its size.
uniform float dots_per_pixel;

out vec4 color;

// From 0 to 1, in Bayer's pattern of 4x4.
float bayer(ivec2 pixel) {
    int mixed = pixel.x ^ pixel.y;
    return (float((mixed & 1) << 3 | (pixel.y & 1) << 2 | (mixed & 2) | (pixel.y & 2) >> 1) + 0.5) / 16.0;
}

vec3 looked_up(vec3 rgb) {
    float size = float(textureSize(table, 0).x);
    vec3 at = clamp((rgb - domain_min) / (domain_max - domain_min), 0.0, 1.0) * (size - 1.0);
    vec2 flat_at = (at.rg + 0.5) / size;
    float page = floor(at.b);
    return mix(texture(table, vec3(flat_at, page)).rgb, texture(table, vec3(flat_at, page + 1.0)).rgb, at.b - page);
}

vec3 nearest(vec3 rgb) {
    return texelFetch(palette, ivec3(clamp(rgb, 0.0, 1.0) * 255.0 + 0.5) >> 2, 0).rgb;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
#ifdef AVERAGE
    ivec2 first = pixel * side;
    ivec2 count = min(ivec2(side), textureSize(source, 0) - first);
    color = vec4(0.0);
    for (int y = 0; y < count.y; y++) {
        for (int x = 0; x < count.x; x++) {
            color += texelFetch(source, first + ivec2(x, y), 0);
        }
    }
    color /= float(count.x * count.y);
#else
    color = texelFetch(source, pixel, 0);
#endif
    // Added light has more colour than alpha.
    float cover = max(max(color.r, color.g), max(color.b, color.a));
    vec3 rgb = color.rgb / max(cover, 1e-4);
#ifdef SATURATE
    rgb = clamp(mix(vec3(dot(rgb, vec3(0.299, 0.587, 0.114))), rgb, saturation), 0.0, 1.0);
#endif
#ifdef TABLE
    rgb = mix(rgb, clamp(looked_up(rgb), 0.0, 1.0), table_strength);
#endif
    float threshold = mix(0.5, bayer(ivec2(gl_FragCoord.xy * dots_per_pixel)), dither);
#ifdef LEVELS
    rgb = floor(rgb * steps + threshold) / steps;
#endif
#ifdef PALETTE
    // The other colour of the pattern is the first that lies beyond this one, seen from the nearest.
    vec3 near = nearest(rgb);
    vec3 other = near;
    for (float beyond = 2.0; beyond < 40.0; beyond *= 2.0) {
        other = other == near ? nearest(near + (rgb - near) * beyond) : other;
    }
    vec3 between = other - near;
    float share = dot(rgb - near, between) / max(dot(between, between), 1e-6);
    // The darker of the two always takes the same places, so the pattern does not flip half way between them.
    rgb = share > (dot(between, vec3(1.0)) > 0.0 ? 1.0 - threshold : threshold) ? other : near;
#endif
    color.rgb = rgb * cover;
}
