// Covers the viewport. Textures keep their top row first, so only the window needs FLIP.

out vec2 uv;

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
#ifdef FLIP
    gl_Position.y = -gl_Position.y;
#endif
}
