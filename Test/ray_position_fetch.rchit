#version 460
// The corners of the triangle that was hit.
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_ray_tracing_position_fetch : require

layout(location = 0) rayPayloadInEXT vec3 corner;

void main() { corner = gl_HitTriangleVertexPositionsEXT[2]; }
