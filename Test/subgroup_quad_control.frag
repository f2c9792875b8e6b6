#version 460
// Quad control adds two execution modes and votes that have no scope.
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_EXT_shader_quad_control : require

layout(full_quads) in;
layout(quad_derivatives) in;
layout(location = 0) out float agreed;

void main() { agreed = subgroupQuadSwapVertical(float(subgroupQuadAll(gl_FrontFacing))); }
