#version 460
// The scalar layout aligns everything to its components.
#extension GL_EXT_scalar_block_layout : require

layout(binding = 0, scalar) uniform Data { float first; vec3 list[2]; mat3 m; float last; };
layout(location = 0) out float result;

void main() { result = last; }
