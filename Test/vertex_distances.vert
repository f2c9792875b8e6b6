#version 460
// Clip and cull distances take their lengths from the highest index, and each has its capability.

void main() {
  gl_ClipDistance[2] = 1.0;
  gl_CullDistance[0] = float(gl_VertexIndex);
}
