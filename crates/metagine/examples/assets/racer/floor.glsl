// A mode-7 floor: each row of the screen below the horizon is a line across the track, further off the higher it is.
uniform sampler2D scene, track;
uniform vec2 scene_size;
uniform vec2 eye, ahead;
in vec2 uv;
out vec4 color;

const float HORIZON = 90.0;
const float EYE_HEIGHT = 24.0;
const float FOCUS = 240.0;

void main() {
    vec2 pixel = uv * scene_size - vec2(scene_size.x / 2.0, HORIZON);
    vec4 sky = texture(scene, uv);
    float scale = EYE_HEIGHT / max(pixel.y, 0.5);
    vec2 place = eye + (ahead * FOCUS + vec2(-ahead.y, ahead.x) * pixel.x) * scale;
    vec4 ground = texture(track, place / vec2(textureSize(track, 0)));
    color = mix(sky, ground, smoothstep(0.0, 20.0, pixel.y));
}
