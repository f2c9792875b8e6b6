#version 150
// A vertex input of 64 bits in GLSL 1.50.
#extension GL_ARB_explicit_attrib_location : require
#extension GL_ARB_vertex_attrib_64bit : require

layout(location = 0) in dvec4 position;

void main() { gl_Position = vec4(position); }
