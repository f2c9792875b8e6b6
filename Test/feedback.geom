#version 460
// Transform feedback of a block in a second stream.
layout(points) in;
layout(points, max_vertices = 1) out;
layout(location = 0) in float sizes[];
layout(location = 0, stream = 1, xfb_buffer = 1, xfb_offset = 0) out Captured { float size; double area; };
invariant gl_Position;

void main() {
  gl_Position = gl_in[0].gl_Position;
  size = sizes[0];
  EmitStreamVertex(1);
}
