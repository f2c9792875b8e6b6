#version 460
// Under the Vulkan memory model, `coherent` is an operand of each access and no decoration.
#extension GL_EXT_descriptor_heap : require
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model

layout(descriptor_heap, r32ui) workgroupcoherent uniform uimage1D marks[];
layout(descriptor_heap) coherent buffer Flag { uint value; } flags[];

void main() { flags[1].value = imageLoad(marks[0], 0).x; }
