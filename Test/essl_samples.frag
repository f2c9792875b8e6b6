#version 310 es
// ESSL 3.10 gets sample variables, image atomics and input blocks from extensions.
#extension GL_OES_sample_variables : require
#extension GL_OES_shader_image_atomic : require
#extension GL_EXT_shader_io_blocks : require

layout(binding = 0, r32i) uniform highp iimage2D counts;
layout(location = 0) in Cell { flat highp ivec2 at; };

void main() { imageAtomicAdd(counts, at, gl_SampleID); }
