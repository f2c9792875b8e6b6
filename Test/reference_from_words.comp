#version 460
// A reference made from two words needs no 64-bit integers.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

layout(buffer_reference) buffer Cell { uvec2 address; };
layout(push_constant) uniform Push { uvec2 words; };

void main() { Cell(words).address = uvec2(Cell(words)); }
