#version 460
// A geometry shader must state its primitives and its number of vertices.

layout(points) out;

void main() {}
