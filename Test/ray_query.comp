#version 460
// A ray query from start to end; skipping boxes needs a capability of its own.
#extension GL_EXT_ray_query : require
#extension GL_EXT_ray_flags_primitive_culling : require

layout(primitive_culling);
layout(binding = 0) uniform accelerationStructureEXT world;
shared float distance_to_hit;

void main() {
  rayQueryEXT query;
  rayQueryInitializeEXT(query, world, gl_RayFlagsSkipAABBEXT, 0xFFu, vec3(0), 0.0, vec3(1), 1.0);
  if (rayQueryProceedEXT(query)) rayQueryConfirmIntersectionEXT(query);
  distance_to_hit = rayQueryGetIntersectionTEXT(query, true);
}
