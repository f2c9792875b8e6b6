#version 460
// The ARB form of `post_depth_coverage` implies early tests; NVIDIA's barycentrics keep their extension.
#extension GL_ARB_post_depth_coverage : require
#extension GL_EXT_post_depth_coverage : require
#extension GL_NV_fragment_shader_barycentric : require

layout(post_depth_coverage) in;
layout(location = 0) pervertexNV in float heights[];
layout(location = 0) out float height;

void main() { height = heights[1] * gl_BaryCoordNV.y; }
