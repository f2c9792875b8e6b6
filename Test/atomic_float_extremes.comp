#version 460
// Atomic minima and maxima of floats, and atomics on halves, their vectors and 64-bit integers.
#extension GL_EXT_shader_atomic_float2 : require
#extension GL_NV_shader_atomic_fp16_vector : require
#extension GL_NV_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_descriptor_heap : require

layout(binding = 0) buffer Data { double wide; int64_t whole; f16vec2 pair; float16_t narrow; };
layout(binding = 1, r32f) uniform image2D depths;
layout(binding = 2, rgba16f) uniform image2D colors;
layout(descriptor_heap, rg16f) uniform image2D flows[];

void main() {
  atomicMin(wide, 1.0);
  atomicAdd(whole, 1);
  atomicAdd(narrow, 1.0hf);
  atomicMax(narrow, 1.0hf);
  atomicMin(pair, f16vec2(1));
  imageAtomicMax(depths, ivec2(0), 1.0);
  imageAtomicAdd(colors, ivec2(0), f16vec4(1));
  imageAtomicExchange(flows[1], ivec2(0), f16vec2(1));
}
