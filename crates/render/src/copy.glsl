// Enlarges a picture.
uniform sampler2D source;
// The share of it that the target covers.
uniform vec2 share;

in vec2 uv;
out vec4 color;

void main() {
    color = texture(source, uv * share);
}
