#version 460
// For Vulkan 1.0 a storage buffer is a BufferBlock in the Uniform class.
// flags: --target-env vulkan1.0

layout(set = 2, binding = 1) buffer List { int count; float items[]; };

void main() { count = items.length(); }
