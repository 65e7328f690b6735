uniform sampler2DArray atlas;

in vec2 uv;
flat in vec4 ink;
flat in vec4 extra;
out vec4 color;

void main() {
    color = texture(atlas, vec3(uv, extra.x));
    // With premultiplied alpha, white is the alpha itself.
    color.rgb = mix(color.rgb, color.aaa, extra.y);
    color *= ink;
}
