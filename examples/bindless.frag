// Lights a surface whose texture differs from instance to instance. A heap index needs no
// nonuniformEXT.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "bindless.glsl"

layout(constant_id = 0) const float kAlphaCutoff = 0.5;
layout(constant_id = 1) const float kShininess = 32.0;

layout(descriptor_heap) uniform texture2D textures[];
layout(descriptor_heap) uniform sampler samplers[];

layout(location = 0) in vec3 world_position;
layout(location = 1) in vec3 world_normal;
layout(location = 2) in vec2 uv;
layout(location = 3) flat in uint albedo;

layout(location = 0) out vec4 color;

void main() {
  vec4 base = texture(sampler2D(textures[albedo], samplers[draw.surface_sampler]), uv);
  if (base.a < kAlphaCutoff) discard;

  vec3 normal = normalize(gl_FrontFacing ? world_normal : -world_normal);
  vec3 to_sun = cameras[draw.camera].to_sun;
  vec3 to_eye = normalize(cameras[draw.camera].position - world_position);
  float diffuse = max(dot(normal, to_sun), 0.0);
  float specular = pow(max(dot(normal, normalize(to_sun + to_eye)), 0.0), kShininess);
  color = vec4(base.rgb * (0.1 + diffuse) + specular * diffuse, 1.0);
}
