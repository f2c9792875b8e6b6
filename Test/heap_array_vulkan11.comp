#version 460
// Before SPIR-V 1.4 an entry point lists only inputs and outputs, so no heap.
// flags: --target-env vulkan1.1
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap) buffer Result { uint value; } results[];

void main() { results[1].value = gl_LocalInvocationIndex; }
