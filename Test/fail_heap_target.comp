#version 460
// Heaps need Vulkan 1.1.
// flags: --target-env vulkan1.0
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap) uniform texture2D maps[];

void main() {}
