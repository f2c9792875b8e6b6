#version 460
// A parameter that adds `coherent` to its image makes the callee's reads coherent.
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model

layout(binding = 0, r32f) uniform image2D cells;
shared vec4 seen;

vec4 peek(layout(r32f) coherent image2D image) { return imageLoad(image, ivec2(0)); }
void main() { seen = peek(cells); }
