// The scene with its glow.
uniform sampler2D scene;
uniform sampler2D bloom;
uniform float bloom_strength;

in vec2 uv;
out vec4 color;

void main() {
    color = vec4(texture(scene, uv).rgb + texture(bloom, uv).rgb * bloom_strength, 1.0);
}
