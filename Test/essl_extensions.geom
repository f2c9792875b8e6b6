#version 310 es
// ESSL 3.10 gets geometry shaders and texel buffers from extensions.
#extension GL_EXT_geometry_shader : require
#extension GL_EXT_texture_buffer : require

layout(points) in;
layout(points, max_vertices = 1) out;
layout(binding = 0) uniform mediump samplerBuffer positions;

void main() { gl_Position = texelFetch(positions, gl_PrimitiveIDIn); }
