#version 460
// A sparse sample gives a code and a texel, and its clamp needs MinLod.
#extension GL_ARB_sparse_texture2 : require
#extension GL_ARB_sparse_texture_clamp : require

layout(binding = 0) uniform sampler2D map;
layout(location = 0) out vec4 color;

void main() {
  if (!sparseTexelsResidentARB(sparseTextureClampARB(map, vec2(0), 2.0, color))) discard;
}
