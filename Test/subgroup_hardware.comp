#version 460
// Partitions, the variables that describe the hardware, and functions of three numbers.
#extension GL_NV_shader_subgroup_partitioned : require
#extension GL_NV_shader_sm_builtins : require
#extension GL_ARM_shader_core_builtins : require
#extension GL_AMD_shader_trinary_minmax : require

shared uint n;
shared float x[mid3(9, -1, 2)];

void main() {
  uvec4 ballot = subgroupPartitionNV(gl_SMIDNV);
  n = subgroupPartitionedExclusiveMaxNV(gl_CoreIDARM, ballot);
  n = mid3(n, gl_WarpIDNV, gl_WarpMaxIDARM);
  x[0] = min3(x[1], max3(1.0, 3.0, 2.0), 4.0);
}
