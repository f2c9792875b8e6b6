#version 460
// The attributes of `main` become execution modes.
#extension GL_EXT_maximal_reconvergence : require
#extension GL_EXT_subgroup_uniform_control_flow : require

void main() [[maximally_reconverges, subgroup_uniform_control_flow]] {}
