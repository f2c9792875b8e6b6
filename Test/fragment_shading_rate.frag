#version 460
// The shading rate and the fragment's size are flat integer inputs.
#extension GL_EXT_fragment_shading_rate : require
#extension GL_EXT_fragment_invocation_density : require

layout(location = 0) out ivec4 rate;

void main() { rate = ivec4(gl_FragSizeEXT, gl_ShadingRateEXT, gl_ShadingRateFlag4VerticalPixelsEXT); }
