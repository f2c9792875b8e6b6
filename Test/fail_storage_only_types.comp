#version 460
// The storage extension gives no arithmetic.
#extension GL_EXT_shader_16bit_storage : require

layout(binding = 0) buffer Data { float16_t a, b; };

void main() { a = a + b; }
