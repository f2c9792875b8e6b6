#version 150
// ARB extensions give GLSL 1.50 what later versions have.
#extension GL_ARB_separate_shader_objects : require
#extension GL_ARB_shading_language_420pack : require
#extension GL_ARB_conservative_depth : require
#extension GL_ARB_derivative_control : require
#extension GL_ARB_draw_instanced : require
#extension GL_ARB_enhanced_layouts : require
#extension GL_ARB_explicit_attrib_location : require
#extension GL_ARB_explicit_uniform_location : require
#extension GL_ARB_fragment_coord_conventions : require
#extension GL_ARB_gpu_shader_fp64 : require
#extension GL_ARB_sample_shading : require
#extension GL_ARB_shader_bit_encoding : require
#extension GL_ARB_shader_image_load_store : require
#extension GL_ARB_shader_image_size : require
#extension GL_ARB_shader_storage_buffer_object : require
#extension GL_ARB_shader_texture_image_samples : require
#extension GL_ARB_shader_texture_lod : require
#extension GL_ARB_shading_language_packing : require
#extension GL_ARB_texture_cube_map_array : require
#extension GL_ARB_texture_gather : require
#extension GL_ARB_texture_multisample : require
#extension GL_ARB_texture_query_lod : require
#extension GL_ARB_uniform_buffer_object : require

layout(binding = 0) uniform sampler2D flat_map;
layout(binding = 1) uniform sampler2DMS samples;
layout(binding = 2, r32ui) coherent uniform uimage2D counts;
layout(binding = 3) buffer Totals { uint count; double sum; };
layout(location = 0, component = 2) in vec2 uv;
layout(location = 0) out vec4 color;
layout(depth_less) out float gl_FragDepth;

void main() {
  color = textureGather(flat_map, dFdxFine(uv) + textureQueryLOD(flat_map, uv));
  imageAtomicAdd(counts, imageSize(counts), packHalf2x16(uv));
  atomicAdd(count, floatBitsToUint(gl_SamplePosition.x));
  sum = 0.5lf * textureSamples(samples);
}
