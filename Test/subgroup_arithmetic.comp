#version 460
// A reduction's opcode follows its type, and its group operation the function's name.
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_clustered : require

shared int low;
shared float sum;
shared bool parity;

void main() {
  low = subgroupMin(low);
  sum = subgroupClusteredAdd(sum, 4u);
  parity = subgroupInclusiveXor(parity);
}
