#version 460
// An acceleration structure made from its address.
#extension GL_EXT_ray_query : require

layout(push_constant) uniform Push { uvec2 address; };

void main() {
  rayQueryEXT query;
  rayQueryInitializeEXT(query, accelerationStructureEXT(address), 0u, 1u, vec3(0), 0.0, vec3(1), 1.0);
}
