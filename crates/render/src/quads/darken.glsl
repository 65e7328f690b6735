// The light that a darkness has gathered, to multiply the scene by.
uniform sampler2D light;

in vec2 uv;
out vec4 color;

void main() {
    color = quad_is_shown() ? texture(light, uv) : vec4(1.0);
}
