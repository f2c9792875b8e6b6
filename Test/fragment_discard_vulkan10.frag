#version 460
// Before SPIR-V 1.6, `discard` is OpKill, and the code after it is dropped.
// flags: --target-env vulkan1.0

layout(location = 0) out float coverage;

void main() {
  discard;
  coverage = 1.0;
}
