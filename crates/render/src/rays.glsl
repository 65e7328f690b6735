// A radial blur towards a light, in two passes that together take STEPS * SPANS samples. The first sums up one short
// span from each pixel: in red how much of it shines through, and in green how much light it lets pass. The second,
// WHOLE, chains the spans from the pixel to the light.
uniform sampler2D source;
uniform vec2 scene_size;
// Its middle, its radius and its reach.
uniform vec4 light;
uniform vec3 tint;
// How uneven the rays are, and how far they have turned.
uniform vec2 streaks;

in vec2 uv;
out vec4 color;

const int STEPS = 8;
const int SPANS = 12;
// The light that an occluder takes for each pixel of its depth, so that a bullet casts less shadow than a boss.
const float DENSITY = 0.4;

void main() {
    vec2 away = uv * scene_size - light.xy;
    float far = length(away);
    vec2 heading = away / max(far, 1e-3);
    float span = light.w / float(SPANS);
    float shine = 0.0;
    float clear = 1.0;
#ifndef WHOLE
    float stride = span / float(STEPS);
    for (int tap = 0; tap < STEPS; tap++) {
        float left = far - stride * (float(tap) + 0.5);
        vec2 at = (light.xy + heading * left) / scene_size;
        float cover = left > 0.0 && at == clamp(at, 0.0, 1.0) ? textureLod(source, at, 0.0).a : 0.0;
        float disc = clamp((light.z - left) / stride + 0.5, 0.0, 1.0) * clamp(left / stride + 0.5, 0.0, 1.0);
        shine += disc * (1.0 - cover) * clear;
        clear *= exp(-DENSITY * stride * cover);
    }
    color = vec4(shine * stride / min(span, light.z), clear, 0.0, 1.0);
#else
    for (int tap = 0; tap < SPANS; tap++) {
        float left = far - span * float(tap);
        vec2 at = (light.xy + heading * left) / scene_size;
        // Off the screen nothing is in the way.
        vec2 unseen = vec2(max(min(left, light.z) - max(left - span, 0.0), 0.0) / min(span, light.z), 1.0);
        vec2 part = left > 0.0 && at == clamp(at, 0.0, 1.0) ? textureLod(source, at, 0.0).rg : unseen;
        shine += part.r * clear;
        clear *= part.g;
    }
    shine = min(shine * min(span, light.z) / clamp(far, 1e-3, light.z), 1.0);
    float angle = atan(heading.y, heading.x + 1e-6);
    float waves = sin(angle * 7.0 + streaks.y * 3.0) + sin(angle * 13.0 - streaks.y * 5.0) + sin(angle * 29.0 + streaks.y);
    float uneven = 1.0 + streaks.x * waves / 3.0 * smoothstep(0.0, 1.5 * light.z, far);
    float fade = max(1.0 - far / light.w, 0.0);
    color = vec4(tint * shine * uneven * fade * fade, 0.0);
#endif
}
