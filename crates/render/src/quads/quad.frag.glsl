// One pixel of a quad. With QUAD_SHADED, a game's own `shade` follows this text, so all names here have a prefix but
// those that it is meant to use.
uniform sampler2DArray quad_atlas;
uniform sampler2D quad_canvas;
// Two rows for each swap: the colours that it changes, up to a clear one, and what they become.
uniform sampler2D quad_swaps;

in vec4 quad_sampling;
in vec4 quad_ink;
out vec4 quad_color;

#ifdef QUAD_FORMS
in vec4 quad_picture;
in vec4 quad_local;

// The picture's pixel at `uv`, or else the nearest one.
vec4 quad_texel(vec2 uv) {
    vec4 picture = floor(quad_picture + 0.5);
    ivec2 texel = ivec2(picture.xy + clamp(floor(uv * picture.zw), vec2(0.0), picture.zw - 1.0));
#ifdef QUAD_CANVAS
    vec4 color = texelFetch(quad_canvas, texel, 0);
#else
    vec4 color = texelFetch(quad_atlas, ivec3(texel, int(quad_sampling.z + 0.5)), 0);
#endif
#ifdef QUAD_SWAPS
    int row = int(quad_local.w + 0.5) * 2 - 2;
    for (int column = 0; row >= 0 && color.a > 0.0; column++) {
        vec4 from = texelFetch(quad_swaps, ivec2(column, row), 0);
        if (from.a == 0.0) {
            break;
        }
        // The pixel's colour has been multiplied by its alpha, and rounded.
        if (all(lessThan(abs(from.rgb * color.a - color.rgb), vec3(0.6 / 255.0)))) {
            return texelFetch(quad_swaps, ivec2(column, row + 1), 0) * color.a;
        }
    }
#endif
    return color;
}

// The picture's pixel at `uv`, from 0 to 1. Outside it, that is clear.
vec4 sprite(vec2 uv) {
    // A pixel whose middle is on the edge still belongs to the picture.
    return all(lessThan(abs(uv - 0.5) * quad_picture.zw, quad_picture.zw * 0.5 + 1.0 / 64.0)) ? quad_texel(uv) : vec4(0.0);
}

float quad_outline(vec2 uv) {
    vec3 texel = vec3(1.0 / quad_picture.zw, 0.0);
    vec4 around = vec4(sprite(uv - texel.xz).a, sprite(uv + texel.xz).a, sprite(uv - texel.zy).a, sprite(uv + texel.zy).a);
    return float(sprite(uv).a < 0.5 && any(greaterThanEqual(around, vec4(0.5))));
}

// The light at `away` from a lamp's middle, where its radius is 1, if it shines into that share of a turn around x.
float quad_lamp(vec2 away, float spread) {
    float left = max(1.0 - dot(away, away), 0.0);
    float turns = abs(atan(away.y, away.x + 1e-6)) / 3.1415927;
    return left * left * (spread > 0.999 ? 1.0 : 1.0 - smoothstep(0.7 * spread, spread + 1e-4, turns));
}
#endif

#ifdef QUAD_SHADED
// The picture's size in pixels, and this pixel's place in the scene.
vec2 sprite_size;
vec2 scene_pixel;
vec4 shade(vec2 uv);
#endif

void main() {
#ifdef QUAD_SHADED
    sprite_size = floor(quad_picture.zw + 0.5);
    scene_pixel = gl_FragCoord.xy * quad_pixel_size;
    vec4 color = shade(quad_local.xy);
#elif defined(QUAD_FORMS)
    vec4 color = quad_texel(quad_local.xy);
#else
    vec4 color = texture(quad_atlas, quad_sampling.xyz);
#endif
    // With premultiplied alpha, white is the alpha itself.
    color.rgb = mix(color.rgb, color.aaa, quad_sampling.w);

#ifdef QUAD_FORMS
    float form = floor(quad_local.z + 0.5);
#ifdef QUAD_OUTLINES
    if (form == QUAD_OUTLINE) {
        color = vec4(quad_outline(quad_local.xy));
    }
#endif
#ifdef QUAD_LIGHT
    if (form == QUAD_LAMP) {
        color = vec4(quad_lamp(quad_local.xy * 2.0 - 1.0, quad_sampling.w));
    }
#endif
#endif

    quad_color = quad_is_shown() ? color * quad_ink : vec4(0.0);
#ifdef QUAD_LIGHT
    // The target's alpha says where the next light may shine. A shadow takes it away, and a light gives it back.
    quad_color = form == QUAD_SHADOW ? vec4(0.0) : vec4(quad_color.rgb, 1.0);
#endif
}
