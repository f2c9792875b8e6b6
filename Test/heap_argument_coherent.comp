#version 460
// A parameter adds `coherent` to an image in a heap.
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap, r32f) uniform image2D cells[];
shared vec4 seen;

vec4 peek(layout(r32f) coherent image2D image) { return imageLoad(image, ivec2(0)); }

void main() { seen = peek(cells[1]); }
