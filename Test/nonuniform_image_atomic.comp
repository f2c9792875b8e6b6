#version 460
// A divergent index reaches the texel pointer of an atomic.
#extension GL_EXT_nonuniform_qualifier : require

layout(binding = 0, r32ui) uniform uimage1D counters[];

void main() { imageAtomicAdd(counters[nonuniformEXT(gl_LocalInvocationIndex)], 0, 1u); }
