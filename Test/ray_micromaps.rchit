#version 460
// The cull mask, the flag for micromaps, and their execution mode as a specialization constant.
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_ray_query : require
#extension GL_EXT_ray_cull_mask : require
#extension GL_EXT_opacity_micromap : require
#extension GL_EXT_opacity_micromap_ray_query_mode : require

layout(constant_id = 3) gl_EnableOpacityMicromapEXT;
layout(binding = 0) uniform accelerationStructureEXT scene;

void main() {
  rayQueryEXT query;
  rayQueryInitializeEXT(query, scene, gl_RayFlagsForceOpacityMicromap2StateEXT, gl_CullMaskEXT,
                        vec3(0), 0.0, vec3(1), 1.0);
}
