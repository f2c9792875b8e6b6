#version 460
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_rotate : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#extension GL_EXT_shader_subgroup_extended_types_float16 : require
#extension GL_EXT_shader_realtime_clock : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { vec4 v; ivec2 i; uint u; bool b; f16vec2 h; };
void main() {
  uvec4 ballot = subgroupBallot(b) & gl_SubgroupLtMask;
  u = subgroupBallotBitCount(ballot) + subgroupBallotFindLSB(ballot) + gl_NumSubgroups;
  b = subgroupElect() || subgroupAllEqual(v) || subgroupBallotBitExtract(ballot, 3u);
  v = subgroupAdd(v) + subgroupExclusiveMax(v) + subgroupBroadcast(v, 2u);
  i = subgroupXor(i) + subgroupClusteredMul(i, 4u) + subgroupShuffleUp(i, u);
  h = subgroupShuffle(h, gl_SubgroupInvocationID) + subgroupQuadSwapDiagonal(h);
  u += subgroupQuadBroadcast(u, 1u) + subgroupClusteredRotate(u, u, 2u);
  subgroupBarrier();
  b = anyInvocation(b) && subgroupAnd(b);
  u ^= clockRealtime2x32EXT().x;
}
