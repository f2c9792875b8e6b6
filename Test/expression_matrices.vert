#version 460
// Each product of matrices, vectors and scalars has its own instruction.

layout(location = 0) in mat2x3 m;
layout(location = 0) out vec2 result;

void main() { result = (m[0] * (m * 2.0)) * (transpose(m) * m); }
