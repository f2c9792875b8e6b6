#version 460
// Where only a constant will do.

layout(binding = 0) uniform sampler2D map;
layout(location = 0) flat in int count;

void main() {
  float list[count];
  float empty[0];
  textureOffset(map, vec2(0), ivec2(count));
}
