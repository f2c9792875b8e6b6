#version 460
// Images from a heap and from a binding, as arguments of the same functions.
// flags: --heap-stride unified
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap, r32ui) uniform uimage2D counters[];
layout(binding = 0, r32ui) uniform uimage2D bound;

// One function takes a bound image by pointer, and another a heap's by value.
ivec2 size(uimage2D image) { return imageSize(image); }
// An atomic needs the descriptor's address: one function for each way to it.
void count(layout(r32ui) uimage2D image, ivec2 at) { imageAtomicAdd(image, at, 1u); }

void main() {
  count(counters[2], size(bound));
  count(bound, size(counters[3]));
}
