#version 460
// For Vulkan 1.0 a vote comes from SPV_KHR_subgroup_vote.
// flags: --target-env vulkan1.0
#extension GL_ARB_shader_group_vote : require

shared bool agreed;

void main() { agreed = allInvocationsEqualARB(agreed); }
