#version 460
// With groups of four, a compute shader has derivatives and implicit levels.
#extension GL_KHR_compute_shader_derivatives : require

layout(local_size_x = 2, local_size_y = 2, derivative_group_quadsKHR) in;
layout(binding = 0) uniform sampler2D map;
shared vec2 uv;

void main() { uv = dFdx(uv) + texture(map, uv, 0.5).xy + textureQueryLod(map, uv); }
