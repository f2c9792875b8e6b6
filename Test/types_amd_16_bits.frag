#version 460
// AMD's 16-bit types add interpolation, and an exponent that SPIR-V has only in 32 bits.
#extension GL_AMD_gpu_shader_half_float : require
#extension GL_AMD_gpu_shader_int16 : require

layout(location = 0) in float16_t level;
layout(location = 0) out vec2 parts;

void main() {
  int16_t exponent;
  parts = vec2(frexp(interpolateAtCentroid(level) * 2.0hf, exponent), exponent + 1s);
}
