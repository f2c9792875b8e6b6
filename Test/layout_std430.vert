#version 460
// std430 aligns a `vec3` to 16 bytes, and rounds nothing else up.

struct Pair { float a, b; };
layout(binding = 0) readonly buffer Data { float first; vec3 three; float list[2]; Pair pair; mat2 m; float last; };
layout(location = 0) out float result;

void main() { result = last; }
