#version 460
// With heaps enabled, a resource with no binding is not in a heap: it gets binding 0 and a warning.
#extension GL_EXT_descriptor_heap : require

layout(r32f) uniform image2D stray;

void main() { imageStore(stray, ivec2(0), vec4(0)); }
