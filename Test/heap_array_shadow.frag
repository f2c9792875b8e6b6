#version 460
// A shadow sampler in the heap: the loaded image is no depth image, the combined one compares.
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap) uniform textureCube depths[];
layout(descriptor_heap) uniform samplerShadow comparisons[];
layout(location = 0) out float light;

void main() { light = texture(samplerCubeShadow(depths[1], comparisons[0]), vec4(0.5)); }
