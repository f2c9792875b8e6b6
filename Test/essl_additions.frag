#version 310 es
// ESSL 3.10 with what extensions take from ESSL 3.20 and from desktop GLSL.
#extension GL_EXT_blend_func_extended : require
#extension GL_EXT_conservative_depth : require
#extension GL_EXT_shader_implicit_conversions : require
#extension GL_EXT_shader_integer_mix : require
#extension GL_EXT_shader_non_constant_global_initializers : require
#extension GL_EXT_texture_cube_map_array : require
#extension GL_OES_texture_cube_map_array : require
#extension GL_OES_gpu_shader5 : require
#extension GL_OES_shader_io_blocks : require
#extension GL_OES_shader_multisample_interpolation : require
#extension GL_OES_standard_derivatives : require
#extension GL_OES_texture_storage_multisample_2d_array : require
precision highp float;

layout(binding = 0) uniform highp samplerCubeArray skies;
layout(binding = 1) uniform highp sampler2DMSArray layers;
layout(location = 0) in Inputs { sample vec4 ray; } inputs;
layout(location = 0, index = 0) out vec4 color;
layout(location = 0, index = 1) out vec4 weight;
layout(depth_greater) out float gl_FragDepth;

float scale = inputs.ray.w * gl_MaxDualSourceDrawBuffersEXT;

void main() {
  color = texture(skies, interpolateAtSample(inputs.ray, 1));
  weight = texelFetch(layers, ivec3(0), 1);
  gl_FragDepth = fma(scale, 2, 1u);
}
