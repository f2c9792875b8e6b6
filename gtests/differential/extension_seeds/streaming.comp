#version 460
#extension GL_EXT_nontemporal_keyword : require
#extension GL_EXT_split_barrier : require
#extension GL_EXT_shader_atomic_float2 : require
#extension GL_NV_shader_atomic_fp16_vector : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_NV_push_constant_bank : require
#extension GL_KHR_compute_shader_derivatives : require
#extension GL_AMD_shader_trinary_minmax : require
#extension GL_NV_shader_subgroup_partitioned : require
#extension GL_NV_shader_sm_builtins : require
#extension GL_ARM_shader_core_builtins : require
#pragma use_vulkan_memory_model
layout(local_size_x = 4, local_size_y = 2) in;
layout(derivative_group_linearKHR) in;
layout(push_constant, bank = 1, member_offset = 16) uniform Step { float scale; } current;
layout(binding = 0) buffer Stream { nontemporal float once; float low; f16vec2 pair; uint core; };
layout(binding = 1, rgba16f) nontemporal uniform image2D colors;
layout(binding = 2) uniform sampler2D map;
void main() {
  float slope = dFdx(once) + texture(map, vec2(current.scale)).x;
  controlBarrierArrive();
  atomicMin(low, mid3(slope, 0.0, 1.0));
  atomicAdd(pair, f16vec2(slope));
  controlBarrierWait();
  imageStore(colors, ivec2(0), vec4(slope));
  core = subgroupPartitionedAddNV(gl_SMIDNV, subgroupPartitionNV(gl_CoreIDARM));
}
