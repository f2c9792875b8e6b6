#version 460
// A uniform cannot be declared `nonuniformEXT`.
#extension GL_EXT_nonuniform_qualifier : require

layout(binding = 0) nonuniformEXT uniform sampler2D maps[2];

void main() {}
