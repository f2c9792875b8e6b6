#version 460
// An atomic on a 64-bit image.
#extension GL_EXT_shader_image_int64 : require
#extension GL_ARB_gpu_shader_int64 : require

layout(binding = 0, r64ui) uniform u64image2D visibility;

void main() { imageAtomicMax(visibility, ivec2(0), 1ul); }
