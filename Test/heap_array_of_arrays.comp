#version 460
// The outer stride of an array of arrays is the inner array's whole size.
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap, r32f) uniform image2D faces[][6];

void main() { imageStore(faces[2][5], ivec2(0), vec4(1)); }
