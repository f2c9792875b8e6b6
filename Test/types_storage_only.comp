#version 460
// Narrow types that are only stored need no arithmetic capability.
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require

layout(binding = 0) buffer Data { uint8_t byte_value; float16_t half_value; };

void main() { half_value = float16_t(float(uint(byte_value))); }
