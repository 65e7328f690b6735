// A bell of nine pixels along one axis. Bilinear taps between two pixels read both, so five are enough.

uniform sampler2D source;
uniform vec2 pixel_step;

uniform sampler2D before;
uniform float persistence;
uniform int ticks;

in vec2 uv;
out vec4 color;

vec3 pair(float pixels) {
    return texture(source, uv - pixel_step * pixels).rgb + texture(source, uv + pixel_step * pixels).rgb;
}

void main() {
    vec3 glow = texture(source, uv).rgb * 0.2042 + pair(1.4073) * 0.3040 + pair(3.2942) * 0.0939;
#ifdef PERSIST
    // Fading tick by tick in whole steps gives the same trail at any frame rate, and one that reaches black.
    vec3 steps = floor(texture(before, uv).rgb * 255.0 + 0.5);
    for (int tick = 0; tick < ticks; tick++) {
        steps = floor(steps * persistence);
    }
    glow = max(glow, steps / 255.0);
#endif
    color = vec4(glow, 1.0);
}
