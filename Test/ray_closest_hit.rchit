#version 460
// `gl_HitTEXT` is the ray's far end, and a 3x4 matrix is the transposed built-in.
#extension GL_EXT_ray_tracing : require

layout(location = 0) rayPayloadInEXT vec4 result;

void main() { result = gl_ObjectToWorld3x4EXT[2] * gl_HitTEXT; }
