#version 460
// Under NVIDIA's extension, derivatives without a layout are zero, and the level is the base level.
#extension GL_NV_compute_shader_derivatives : require

layout(binding = 0) uniform sampler2D map;
shared vec2 uv;

void main() { uv = dFdx(uv) + texture(map, uv, 0.5).xy + textureQueryLod(map, uv); }
