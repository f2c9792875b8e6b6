#version 460
// A per-vertex input is an array of three, which the shader weighs itself.
#extension GL_EXT_fragment_shader_barycentric : require

layout(location = 0) pervertexEXT in float heights[];
layout(location = 0) out float height;

void main() { height = heights[2] * gl_BaryCoordEXT.z; }
