#version 460
// The interpolation functions take a pointer to the input, and a swizzle applies afterwards.

layout(location = 0) in vec3 normal;
layout(location = 0) out vec3 result;

void main() {
  result.xy = interpolateAtOffset(normal.zx, vec2(0.25));
  result.z = interpolateAtSample(normal.y, 1);
}
