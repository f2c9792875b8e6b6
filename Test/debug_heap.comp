#version 460
// NonSemantic debug information beside a heap access.
// flags: -gV
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap) buffer Result { int value; } results[];

void main() { results[1].value = 2; }
