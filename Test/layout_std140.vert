#version 460
// std140 rounds arrays, structs and matrix columns up to 16 bytes.

struct Pair { float a, b; };
layout(binding = 0) uniform Data { float first; vec3 three; float fits; float list[2]; Pair pair; mat2 m; float last; };
layout(location = 0) out float result;

void main() { result = last; }
