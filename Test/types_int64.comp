#version 460
// 64-bit literals, shifts by a 32-bit count, and packing.
#extension GL_ARB_gpu_shader_int64 : require

shared int64_t value;
shared ivec2 halves;

void main() { halves = unpackInt2x32((value >> 4) + -0x100000000l); }
