// What the host gives every pass.
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require

const float kPi = 3.14159265;
const uint kNoTexture = 0xFFFFFFFFu;
const int kCascadeCount = 4;
const uint kPointLight = 0u;
const uint kSpotLight = 1u;

struct Material {
  vec4 base_color;
  vec3 emission;
  float alpha_cutoff;
  vec3 sheen_color;
  float sheen_roughness;
  vec4 uv_scale_and_offset;
  float metalness;
  float roughness;
  float normal_strength;
  float height_scale;
  float coat;
  float coat_roughness;
  uint color_map;
  uint normal_map;
  uint surface_map;  // Occlusion, roughness, metalness and height.
  uint emission_map;
};

struct Light {
  vec3 position;
  float range;
  vec3 color;
  uint kind;
  vec3 direction;
  float cos_outer;
  float cos_inner;
};

struct Decal {
  mat4 box_from_world;
  vec3 direction;
  uint color_map;
  float roughness;
};

layout(push_constant) uniform Draw {
  uint frame;
  uint materials;
  uint lights;
  uint clusters;
  uint light_indices;
  uint decals;
  uint repeating_sampler;
  uint clamping_sampler;
} draw;

layout(descriptor_heap) uniform Frame {
  mat4 view_from_world;
  mat4 shadow_from_world[kCascadeCount];
  vec4 cascade_ends;
  vec4 irradiance[9];
  vec3 eye;
  float exposure;
  vec3 to_sun;
  float shadow_bias;
  vec3 sun_color;
  float shadow_texel;
  vec3 fog_color;
  float fog_density;
  uvec3 cluster_counts;
  float fog_falloff;
  vec2 viewport;
  float near;
  float far;
  uint shadow_map;
  uint environment_map;
  uint decal_count;
  uint number;
} frames[];

layout(descriptor_heap) readonly buffer Materials { Material items[]; } materials[];
layout(descriptor_heap) readonly buffer Lights { Light items[]; } lights[];
layout(descriptor_heap) readonly buffer Decals { Decal items[]; } decals[];
layout(descriptor_heap) readonly buffer Clusters { uvec2 first_and_count[]; } clusters[];
layout(descriptor_heap) readonly buffer Indices { uint items[]; } light_indices[];
layout(descriptor_heap) uniform texture2D textures[];
layout(descriptor_heap) uniform texture2DArray texture_arrays[];
layout(descriptor_heap) uniform textureCube cubes[];
layout(descriptor_heap) uniform sampler samplers[];

#define FRAME frames[draw.frame]
#define SATURATE(x) clamp(x, 0.0, 1.0)
