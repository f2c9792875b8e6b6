#version 460
// Spacing and winding have defaults; a point size needs this stage's own capability.

layout(isolines) in;

void main() { gl_PointSize = gl_in[gl_PatchVerticesIn - 1].gl_PointSize; }
