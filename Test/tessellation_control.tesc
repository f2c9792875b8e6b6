#version 460
// A control shader copies its vertex, and its barrier orders the outputs.

layout(vertices = 3) out;
layout(location = 0) patch out float detail;

void main() {
  gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
  barrier();
  gl_TessLevelOuter[0] = detail;
}
