// Shrinks the scene to the size of the bloom, keeping what is bright and dimming the rest.

uniform sampler2D scene;
// Where the ramp starts, one over its width, and the factor below it.
uniform vec3 ramp;
uniform vec2 tap_step;

#if defined(TAPS_8)
const int TAPS = 8;
#elif defined(TAPS_4)
const int TAPS = 4;
#elif defined(TAPS_2)
const int TAPS = 2;
#else
const int TAPS = 1;
#endif

in vec2 uv;
out vec4 color;

void main() {
    // Each pixel is judged before it is averaged, or a lone star would fall under the threshold.
    vec3 sum = vec3(0.0);
    vec2 first = uv - tap_step * (0.5 * float(TAPS - 1));
    for (int y = 0; y < TAPS; y++) {
        for (int x = 0; x < TAPS; x++) {
            vec3 pixel = textureLod(scene, first + tap_step * vec2(x, y), 0.0).rgb;
            float luminance = dot(pixel, vec3(0.299, 0.587, 0.114));
            sum += pixel * mix(ramp.z, 1.0, clamp((luminance - ramp.x) * ramp.y, 0.0, 1.0));
        }
    }
    color = vec4(sum / float(TAPS * TAPS), 1.0);
}
