#version 460
// A heap array with a size has a constant length.
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap) buffer Counter { int value; } counters[4];

void main() { counters[3].value = counters.length(); }
