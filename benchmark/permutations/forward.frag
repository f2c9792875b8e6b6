// A clustered forward pass, of the size and make-up of an engine's main material shader.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"

layout(location = 0) in vec3 world_position;
layout(location = 1) in vec3 world_normal;
layout(location = 2) in vec4 world_tangent;
layout(location = 3) in vec2 mesh_uv;
layout(location = 4) in vec4 vertex_color;
layout(location = 5) in vec4 clip_now;
layout(location = 6) in vec4 clip_before;
layout(location = 7) flat in uint material_index;

layout(location = 0) out vec4 out_color;
layout(location = 1) out vec2 out_motion;
layout(location = 2) out vec4 out_normal;

struct Surface {
  vec3 albedo;
  float alpha;
  vec3 normal;
  float roughness;
  vec3 to_eye;
  float metalness;
  vec3 emission;
  float occlusion;
  vec3 reflectance;
#ifdef CLEAR_COAT
  vec3 coat_normal;
  float coat;
  float coat_roughness;
#endif
#ifdef SHEEN
  vec3 sheen_color;
  float sheen_roughness;
#endif
};

float Square(float x) { return x * x; }

float Luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }

// From 0 to 1, and different for each pixel and frame.
float Noise(uint salt) {
  uvec2 pixel = uvec2(gl_FragCoord.xy);
  uint bits = pixel.x * 1973u + pixel.y * 9277u + (FRAME.number + salt) * 26699u;
  bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
  bits = (bits ^ (bits >> 12)) * 0x297A2D39u;
  return float(bits >> 8) / 16777216.0;
}

vec4 SampleOr(uint map, vec2 uv, vec4 otherwise) {
  if (map == kNoTexture) return otherwise;
  return texture(sampler2D(textures[map], samplers[draw.repeating_sampler]), uv);
}

// The surface

mat3 TangentFrame() {
  vec3 normal = normalize(gl_FrontFacing ? world_normal : -world_normal);
  vec3 tangent = normalize(world_tangent.xyz - normal * dot(normal, world_tangent.xyz));
  return mat3(tangent, cross(normal, tangent) * world_tangent.w, normal);
}

#ifdef PARALLAX
float DepthAt(uint map, vec2 uv, vec2 dx, vec2 dy) {
  return 1.0 - textureGrad(sampler2D(textures[map], samplers[draw.repeating_sampler]), uv, dx, dy).a;
}

// Walks along the view ray until it is below the height field.
vec2 Displace(Material material, vec2 uv, vec3 view) {
  if (material.surface_map == kNoTexture) return uv;
  vec2 dx = dFdx(uv);
  vec2 dy = dFdy(uv);
  float steps = mix(24.0, 8.0, abs(view.z));
  vec2 stride = view.xy / max(view.z, 0.1) * material.height_scale / steps;
  float ray = 0.0;
  float gap = DepthAt(material.surface_map, uv, dx, dy);
  float gap_before = gap;
  while (gap > 0.0 && ray < 1.0) {
    uv -= stride;
    ray += 1.0 / steps;
    gap_before = gap;
    gap = DepthAt(material.surface_map, uv, dx, dy) - ray;
  }
  return uv + stride * gap / min(gap - gap_before, -1e-5);
}
#endif

void ApplyDecals(inout Surface surface) {
  for (uint i = 0u; i < FRAME.decal_count; ++i) {
    Decal decal = decals[draw.decals].items[i];
    vec3 local = (decal.box_from_world * vec4(world_position, 1.0)).xyz;
    if (any(greaterThan(abs(local), vec3(1.0)))) continue;
    vec4 color = textureLod(sampler2D(textures[decal.color_map], samplers[draw.clamping_sampler]),
                            local.xy * 0.5 + 0.5, 0.0);
    float weight = color.a * smoothstep(0.1, 0.4, dot(surface.normal, -decal.direction));
    surface.albedo = mix(surface.albedo, color.rgb, weight);
    surface.roughness = mix(surface.roughness, decal.roughness, weight);
    surface.metalness *= 1.0 - weight;
  }
}

// Widens the highlight where the normal changes faster than pixels can show.
float FilterRoughness(float roughness, vec3 normal) {
  vec3 dx = dFdx(normal);
  vec3 dy = dFdy(normal);
  float spread = min(0.3 * (dot(dx, dx) + dot(dy, dy)), 0.2);
  return clamp(sqrt(Square(roughness) + spread), 0.04, 1.0);
}

Surface ReadSurface(Material material) {
  Surface surface;
  mat3 frame = TangentFrame();
  surface.to_eye = normalize(FRAME.eye - world_position);
  vec2 uv = mesh_uv * material.uv_scale_and_offset.xy + material.uv_scale_and_offset.zw;
#ifdef PARALLAX
  uv = Displace(material, uv, surface.to_eye * frame);
#endif
  vec4 color = SampleOr(material.color_map, uv, vec4(1.0)) * material.base_color * vertex_color;
  vec4 factors = SampleOr(material.surface_map, uv, vec4(1.0));
  surface.albedo = color.rgb;
  surface.alpha = color.a;
  surface.occlusion = factors.r;
  surface.roughness = factors.g * material.roughness;
  surface.metalness = factors.b * material.metalness;
  surface.emission = SampleOr(material.emission_map, uv, vec4(1.0)).rgb * material.emission;
#ifdef NORMAL_MAP
  vec2 slope = SampleOr(material.normal_map, uv, vec4(0.5)).xy * 2.0 - 1.0;
  slope *= material.normal_strength;
  surface.normal = normalize(frame * vec3(slope, sqrt(SATURATE(1.0 - dot(slope, slope)))));
#else
  surface.normal = frame[2];
#endif
#ifdef CLEAR_COAT
  surface.coat_normal = frame[2];
  surface.coat = material.coat;
  surface.coat_roughness = FilterRoughness(material.coat_roughness, frame[2]);
#endif
#ifdef SHEEN
  surface.sheen_color = material.sheen_color;
  surface.sheen_roughness = max(material.sheen_roughness, 0.07);
#endif
  ApplyDecals(surface);
  surface.roughness = FilterRoughness(surface.roughness, surface.normal);
  surface.reflectance = mix(vec3(0.04), surface.albedo, surface.metalness);
  surface.albedo *= 1.0 - surface.metalness;
  return surface;
}

// Reflection

vec3 Fresnel(vec3 head_on, float cosine) {
  return head_on + (1.0 - head_on) * pow(1.0 - cosine, 5.0);
}

float Highlight(float roughness, vec3 normal, vec3 to_eye, vec3 to_light, vec3 halfway) {
  float width = Square(Square(roughness));
  float facing = SATURATE(dot(normal, halfway));
  float seen = max(dot(normal, to_eye), 1e-4);
  float lit = max(dot(normal, to_light), 1e-4);
  float facets = width / (kPi * Square(Square(facing) * (width - 1.0) + 1.0));
  float hidden = lit * sqrt(mix(Square(seen), 1.0, width)) + seen * sqrt(mix(Square(lit), 1.0, width));
  return facets * 0.5 / hidden;
}

#ifdef SHEEN
float Fuzz(Surface surface, vec3 to_light, vec3 halfway) {
  float sharpness = 1.0 / Square(surface.sheen_roughness);
  float sine = sqrt(max(1.0 - Square(dot(surface.normal, halfway)), 1e-4));
  float seen = SATURATE(dot(surface.normal, surface.to_eye));
  float lit = SATURATE(dot(surface.normal, to_light));
  return (2.0 + sharpness) * pow(sine, sharpness) / (8.0 * kPi * max(seen + lit - seen * lit, 1e-4));
}
#endif

vec3 Reflect(Surface surface, vec3 to_light) {
  float lit = dot(surface.normal, to_light);
  if (lit <= 0.0) return vec3(0.0);
  vec3 halfway = normalize(to_light + surface.to_eye);
  float cosine = SATURATE(dot(halfway, to_light));
  vec3 mirrored = Fresnel(surface.reflectance, cosine);
  vec3 color = (1.0 - mirrored) * surface.albedo / kPi;
  color += mirrored * Highlight(surface.roughness, surface.normal, surface.to_eye, to_light, halfway);
#ifdef SHEEN
  color *= 1.0 - 0.25 * Luminance(surface.sheen_color);
  color += surface.sheen_color * Fuzz(surface, to_light, halfway);
#endif
#ifdef CLEAR_COAT
  float coat = surface.coat * Fresnel(vec3(0.04), cosine).x;
  color *= 1.0 - coat;
  color += coat * Highlight(surface.coat_roughness, surface.coat_normal, surface.to_eye, to_light,
                            halfway);
#endif
  return color * lit;
}

// The sun

#if SHADOW_TAPS > 0
float ShadowTap(vec3 place, int cascade, vec2 offset) {
  vec4 depths = textureGather(
      sampler2DArray(texture_arrays[FRAME.shadow_map], samplers[draw.clamping_sampler]),
      vec3(place.xy + offset * FRAME.shadow_texel, cascade));
  return dot(step(vec4(place.z), depths), vec4(0.25));
}

float ShadowInCascade(vec3 normal, int cascade) {
  float slant = 1.0 - SATURATE(dot(normal, FRAME.to_sun));
  vec3 lifted = world_position + normal * FRAME.shadow_bias * (1.0 + slant) * float(cascade + 1);
  vec4 clip = FRAME.shadow_from_world[cascade] * vec4(lifted, 1.0);
  vec3 place = vec3(clip.xy / clip.w * 0.5 + 0.5, clip.z / clip.w);
#if SHADOW_TAPS == 1
  return ShadowTap(place, cascade, vec2(0.0));
#else
  float turn = Noise(1u) * 2.0 * kPi;
  float sum = 0.0;
  for (int i = 0; i < SHADOW_TAPS; ++i) {
    float angle = turn + float(i) * 2.39996;
    float radius = 2.5 * sqrt((float(i) + 0.5) / float(SHADOW_TAPS));
    sum += ShadowTap(place, cascade, radius * vec2(cos(angle), sin(angle)));
  }
  return sum / float(SHADOW_TAPS);
#endif
}
#endif

float SunVisibility(vec3 normal, float depth) {
#if SHADOW_TAPS > 0
  int cascade = int(dot(step(FRAME.cascade_ends, vec4(depth)), vec4(1.0)));
  if (cascade == kCascadeCount) return 1.0;
  float visibility = ShadowInCascade(normal, cascade);
  float end = FRAME.cascade_ends[cascade];
  float blend = smoothstep(0.9 * end, end, depth);
  if (blend == 0.0) return visibility;
  float next = cascade + 1 < kCascadeCount ? ShadowInCascade(normal, cascade + 1) : 1.0;
  return mix(visibility, next, blend);
#else
  return 1.0;
#endif
}

// Local lights

uint ClusterOf(float depth) {
  uvec3 counts = FRAME.cluster_counts;
  float slice = log(max(depth, FRAME.near) / FRAME.near) / log(FRAME.far / FRAME.near);
  vec3 fraction = vec3(gl_FragCoord.xy / FRAME.viewport, slice);
  uvec3 cell = min(uvec3(fraction * vec3(counts)), counts - 1u);
  return (cell.z * counts.y + cell.y) * counts.x + cell.x;
}

float Falloff(Light light, vec3 offset) {
  float squared = max(dot(offset, offset), 1e-4);
  float strength = Square(SATURATE(1.0 - Square(squared / Square(light.range)))) / squared;
  switch (light.kind) {
    case kPointLight:
      return strength;
    case kSpotLight:
      float cosine = dot(-light.direction, offset * inversesqrt(squared));
      return strength * smoothstep(light.cos_outer, light.cos_inner, cosine);
  }
  return 0.0;
}

vec3 LocalLight(Surface surface, float depth) {
  uvec2 cluster = clusters[draw.clusters].first_and_count[ClusterOf(depth)];
  vec3 sum = vec3(0.0);
  for (uint i = 0u; i < min(cluster.y, uint(MAX_LIGHTS)); ++i) {
    Light light = lights[draw.lights].items[light_indices[draw.light_indices].items[cluster.x + i]];
    vec3 offset = light.position - world_position;
    float strength = Falloff(light, offset);
    if (strength > 0.0) sum += light.color * strength * Reflect(surface, normalize(offset));
  }
  return sum;
}

// The environment

vec3 Irradiance(vec3 n) {
  float basis[9] = float[](1.0, n.y, n.z, n.x, n.x * n.y, n.y * n.z, 3.0 * n.z * n.z - 1.0,
                           n.x * n.z, n.x * n.x - n.y * n.y);
  vec3 sum = vec3(0.0);
  for (int i = 0; i < basis.length(); ++i) sum += FRAME.irradiance[i].rgb * basis[i];
  return max(sum, 0.0);
}

vec3 Radiance(vec3 normal, vec3 to_eye, float roughness) {
  vec3 direction = mix(reflect(-to_eye, normal), normal, Square(roughness));
  uint map = FRAME.environment_map;
  int levels = textureQueryLevels(samplerCube(cubes[map], samplers[draw.clamping_sampler]));
  return textureLod(samplerCube(cubes[map], samplers[draw.clamping_sampler]), direction,
                    roughness * float(levels - 1)).rgb;
}

vec3 AmbientLight(Surface surface) {
  float seen = SATURATE(dot(surface.normal, surface.to_eye));
  vec3 mirrored = mix(Fresnel(surface.reflectance, seen), surface.reflectance, surface.roughness);
  vec3 irradiance = Irradiance(surface.normal);
  vec3 color = (1.0 - mirrored) * surface.albedo * irradiance;
  color += mirrored * Radiance(surface.normal, surface.to_eye, surface.roughness);
#ifdef SHEEN
  color += surface.sheen_color * irradiance * Square(1.0 - seen);
#endif
#ifdef CLEAR_COAT
  float coat_seen = SATURATE(dot(surface.coat_normal, surface.to_eye));
  color = mix(color, Radiance(surface.coat_normal, surface.to_eye, surface.coat_roughness),
              surface.coat * Fresnel(vec3(0.04), coat_seen).x);
#endif
  return color * surface.occlusion;
}

// The air

#if FOG > 0
float DensityAt(float height) { return FRAME.fog_density * exp(-height * FRAME.fog_falloff); }

vec3 ApplyFog(vec3 color, vec3 to_eye) {
  float span = distance(FRAME.eye, world_position);
#if FOG == 1
  float clear = SATURATE(1.0 - span / FRAME.far);
#elif FOG == 2
  float clear = exp(-span * FRAME.fog_density);
#elif FOG == 3
  float rise = (world_position.y - FRAME.eye.y) * FRAME.fog_falloff;
  float thinning = abs(rise) < 1e-3 ? 1.0 : (1.0 - exp(-rise)) / rise;
  float clear = exp(-span * DensityAt(FRAME.eye.y) * thinning);
#else
  const int kSteps = 12;
  float clear = 1.0;
  float jitter = Noise(2u);
  for (int i = 0; i < kSteps; ++i) {
    float height = mix(FRAME.eye.y, world_position.y, (float(i) + jitter) / kSteps);
    clear *= exp(-DensityAt(height) * span / kSteps);
  }
#endif
  vec3 glow = FRAME.sun_color * 0.05 * pow(SATURATE(dot(-to_eye, FRAME.to_sun)), 8.0);
  return mix(FRAME.fog_color + glow, color, clear);
}
#endif

// The display

vec3 ToneMap(vec3 color) {
  color *= FRAME.exposure;
#if TONE_MAP == 1
  color /= 1.0 + color;
#elif TONE_MAP == 2
  color /= 1.0 + Luminance(color);
#elif TONE_MAP == 3
  color = 1.0 - exp(-color);
#elif TONE_MAP == 4
  const mat3 kCrosstalk = mat3(0.9, 0.05, 0.05, 0.05, 0.9, 0.05, 0.05, 0.05, 0.9);
  vec3 stops = SATURATE((log2(max(kCrosstalk * color, 1e-6)) + 10.0) / 14.0);
  color = inverse(kCrosstalk) * pow(smoothstep(0.0, 1.0, stops), vec3(2.2));
#endif
  return color;
}

vec2 FoldNormal(vec3 normal) {
  normal /= abs(normal.x) + abs(normal.y) + abs(normal.z);
  vec2 signs = mix(vec2(-1.0), vec2(1.0), greaterThanEqual(normal.xy, vec2(0.0)));
  return (normal.z >= 0.0 ? normal.xy : (1.0 - abs(normal.yx)) * signs) * 0.5 + 0.5;
}

void main() {
  Material material = materials[draw.materials].items[material_index];
  Surface surface = ReadSurface(material);
  if (surface.alpha < material.alpha_cutoff) discard;

  float depth = -(FRAME.view_from_world * vec4(world_position, 1.0)).z;
  vec3 color = surface.emission + AmbientLight(surface) + LocalLight(surface, depth);
  color += FRAME.sun_color * Reflect(surface, FRAME.to_sun) * SunVisibility(surface.normal, depth);
#if FOG > 0
  color = ApplyFog(color, surface.to_eye);
#endif

  out_color = vec4(ToneMap(color) + (Noise(0u) - 0.5) / 255.0, surface.alpha);
  out_motion = 0.5 * (clip_now.xy / clip_now.w - clip_before.xy / clip_before.w);
  out_normal = vec4(FoldNormal(surface.normal), surface.roughness, surface.metalness);
}
