#version 460
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT vec3 color;
layout(binding = 0) uniform samplerCube sky;
layout(push_constant) uniform Push { mat3 turn; };
void main() {
  color = texture(sky, turn * gl_WorldRayDirectionEXT).rgb * gl_RayTmaxEXT;
}
