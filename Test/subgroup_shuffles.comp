#version 460
// The three families that move a value between invocations.
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_rotate : require

shared uint value;

void main() { value = subgroupRotate(subgroupShuffleUp(subgroupShuffleXor(value, 1u), 2u), 3u); }
