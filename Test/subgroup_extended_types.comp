#version 460
// A subgroup operation on 16-bit floats.
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_EXT_shader_subgroup_extended_types_float16 : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require

shared f16vec2 value;

void main() { value = subgroupBroadcast(value, 5u); }
