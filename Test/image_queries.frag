#version 460
// Queries of a texture without a sampler.
#extension GL_EXT_samplerless_texture_functions : require

layout(binding = 0) uniform texture2DArray layers;
layout(binding = 1) uniform texture2DMS samples;
layout(location = 0) out ivec4 facts;

void main() { facts = ivec4(textureSize(layers, 1), textureQueryLevels(layers) * textureSamples(samples)); }
