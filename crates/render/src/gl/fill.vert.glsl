// Covers the viewport. Textures keep their top row first, so only the window needs FLIP.

// With TURN, where the picture's right points.
uniform vec2 picture_right;

out vec2 uv;

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
#ifdef TURN
    gl_Position.xy = gl_Position.x * picture_right + gl_Position.y * vec2(-picture_right.y, picture_right.x);
#endif
#ifdef FLIP
    gl_Position.y = -gl_Position.y;
#endif
}
