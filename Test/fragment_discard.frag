#version 460
// For SPIR-V 1.6, `discard` terminates the invocation.

void main() {
  if (!gl_FrontFacing) discard;
}
