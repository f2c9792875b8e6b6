#version 460
// Each heap array of images keeps its own memory qualifiers; `-V` raises the target for it.
// flags: -V
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap, r32f) writeonly uniform image2D Writes[];
layout(descriptor_heap, r32f) readonly uniform image2D Reads[];

void main() { imageStore(Writes[1], ivec2(0), imageLoad(Reads[2], ivec2(0))); }
