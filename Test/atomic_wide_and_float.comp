#version 460
// Atomics on 64-bit integers and on floats each have a capability.
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_ARB_gpu_shader_int64 : require

layout(binding = 0) buffer Totals { uint64_t count; float sum; };

void main() {
  atomicAdd(count, 1ul);
  atomicAdd(sum, 0.5);
}
