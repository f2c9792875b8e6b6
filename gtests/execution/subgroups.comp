#version 460
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_rotate : require
#include "put.glsl"

// One subgroup on any device that has quad operations.
layout(local_size_x = 4) in;

void main() {
  uint id = gl_SubgroupInvocationID;
  int n = int(id) * 2 - 3;  // -3, -1, 1, 3
  PUT(subgroupElect());  // = true false false false
  bvec4 votes = bvec4(subgroupAll(n < 9), subgroupAll(n < 0), subgroupAny(n == 1), subgroupAllEqual(n));
  uvec4 ballot = subgroupBallot(n != -1);
  ivec4 signed_sums = ivec4(subgroupAdd(n + 1), subgroupMul(n), subgroupMin(n), subgroupMax(n));
  uvec4 bits = uvec4(subgroupAnd(id | 4u), subgroupOr(id), subgroupXor(id * id), subgroupMax(uint(n)));
  vec2 real_sums = subgroupAdd(vec2(id, 0.5));
  bvec2 logic = bvec2(subgroupAnd(n > 0), subgroupOr(n > 0));
  if (id == 2) {
    PUT(votes);  // = true false true false
    PUT(ballot);  // = 13u 0u 0u 0u
    PUT(uvec3(subgroupBallotBitCount(ballot), subgroupBallotFindLSB(ballot), subgroupBallotFindMSB(ballot)));  // = 3u 0u 3u
    PUT(uvec2(subgroupBallotInclusiveBitCount(ballot), subgroupBallotExclusiveBitCount(ballot)));  // = 2u 1u
    PUT(subgroupBallotBitExtract(ballot, V(1u)));  // = false
    PUT(uvec3(gl_SubgroupEqMask.x, gl_SubgroupLtMask.x, gl_SubgroupLeMask.x));  // = 4u 3u 7u
    PUT(signed_sums);  // = 4 9 -3 3
    PUT(bits);  // = 4u 3u 12u 0xffffffffu
    PUT(real_sums);  // = 6.0 2.0
    PUT(logic);  // = false true
  }
  PUT(subgroupInverseBallot(ballot));  // = true false true true
  PUT(subgroupInclusiveAdd(n));  // = -3 -4 -3 0
  PUT(subgroupExclusiveMul(float(n)));  // = 1.0 -3.0 3.0 3.0
  PUT(subgroupClusteredAdd(n, 2));  // = -4 -4 4 4
  PUT(subgroupBroadcast(n, 1) * subgroupBroadcastFirst(n));  // = 3 3 3 3
  PUT(subgroupShuffle(n, 3 - id));  // = 3 1 -1 -3
  PUT(subgroupShuffleXor(n, V(1)));  // = -1 -3 3 1
  ivec2 neighbours = ivec2(subgroupShuffleUp(n, 1), subgroupShuffleDown(n, 1));
  if (id == 1) PUT(neighbours);  // = -3 1
  PUT(subgroupClusteredRotate(n, 1, 4));  // = -1 1 3 -3
  PUT(subgroupQuadBroadcast(n, 2));  // = 1 1 1 1
  ivec3 swapped = ivec3(subgroupQuadSwapHorizontal(n), subgroupQuadSwapVertical(n), subgroupQuadSwapDiagonal(n));
  if (id == 0) PUT(swapped);  // = -1 1 3
}
