// Shades a square as a ball, with the material that the vertex shader chose.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"

layout(location = 0) in vec2 place;
layout(location = 1) flat in uint material;

layout(location = 0) out vec4 color;

vec3 Shade(Material surface, vec3 normal) {
  vec2 uv = normal.xy / (1.0 + normal.z) * surface.finish.tiling;
  vec3 albedo = textureLod(sampler2D(surface.albedo, filters.tiled), uv, 0.0).rgb;
  float diffuse = max(dot(normal, scene.light.direction), 0.0);
  float facing = max(dot(normal, normalize(scene.light.direction + vec3(0.0, 0.0, 1.0))), 0.0);
  return albedo * mix(diffuse, 1.0, scene.light.ambient) +
         surface.finish.gloss * pow(facing, surface.finish.sharpness);
}

void main() {
  vec3 normal = vec3(place, sqrt(max(1.0 - dot(place, place), 0.0)));
  float coverage = clamp((1.0 - length(place)) * 60.0, 0.0, 1.0);
  color = vec4(Shade(scene.materials[material], normal), coverage);
}
