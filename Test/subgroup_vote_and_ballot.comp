#version 460
// Votes and ballots, each with its capability.
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_KHR_shader_subgroup_ballot : require

shared uint rank;

void main() {
  subgroupBarrier();
  rank = subgroupBallotExclusiveBitCount(subgroupBallot(subgroupAny(subgroupElect())) & gl_SubgroupLtMask);
}
