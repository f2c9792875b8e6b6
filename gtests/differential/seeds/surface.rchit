#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_ray_tracing_position_fetch : require
layout(location = 0) rayPayloadInEXT Payload { vec3 color; int depth; } payload;
layout(location = 1) rayPayloadEXT bool shadowed;
hitAttributeEXT vec2 weights;
layout(binding = 0) uniform accelerationStructureEXT scenes[2];
void main() {
  vec3 place = gl_ObjectToWorldEXT * vec4(gl_HitTriangleVertexPositionsEXT[1] * weights.x, 1);
  traceRayEXT(scenes[gl_InstanceCustomIndexEXT], gl_IncomingRayFlagsEXT, 1, 0, 0, 1, place, 0.0, place, gl_HitTEXT, 1);
  payload.color = shadowed ? vec3(0) : gl_WorldToObject3x4EXT[gl_InstanceID].xyz;
  payload.depth++;
}
