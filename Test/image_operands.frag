#version 460
// A bias, a level and gradients, with constant offsets and projection.

layout(binding = 0) uniform sampler2D map;
layout(location = 0) out vec4 results[3];

void main() {
  results[0] = textureOffset(map, vec2(0), ivec2(1), 0.5);
  results[1] = textureProjLod(map, vec3(1), 2.0);
  results[2] = textureGrad(map, vec2(0), vec2(1), vec2(2));
}
