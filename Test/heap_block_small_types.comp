#version 460
// Each scalar of a heap block is aligned to its own size.
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_shader_explicit_arithmetic_types : require

resourceheap Mixed { uint8_t tag; float16_t half_value; uint64_t wide; } mixed;
shared uint64_t sum;

void main() { sum = mixed.wide + mixed.tag; }
