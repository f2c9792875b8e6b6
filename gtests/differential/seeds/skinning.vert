#version 450
// For Vulkan 1.0.
layout(location = 0) in vec3 position;
layout(location = 1) in uvec4 joints;
layout(location = 2) in mat3x4 instance;
layout(location = 5, component = 0) in vec2 uv;
layout(location = 5, component = 2) in float weight;
layout(location = 6) in dvec2 origin;
layout(location = 0) out Varyings {
  vec3 normal;
  flat int material;
  layout(location = 4) noperspective vec2 screen;
  centroid vec2 coords[2];
} result;
struct Fog { float depth; vec3 tint; };
layout(location = 8) out Fog fog;
layout(location = 10) invariant out vec4 previous;
out gl_PerVertex {
  invariant vec4 gl_Position;
  float gl_PointSize;
  float gl_ClipDistance[2];
};
layout(std140, set = 0, binding = 0) uniform Camera {
  layout(row_major) mat4 view;
  layout(offset = 64) mat4 projection;
  layout(align = 32) vec4 planes[2];
  bool flip;
} camera;
layout(std430, set = 1, binding = 0) restrict readonly buffer Bones { uint count; mat4 bones[]; };
layout(push_constant) uniform Push { layout(offset = 16) float scale; int first; } push;
layout(binding = 1) uniform sampler2D heights;
layout(constant_id = 0) const int kLevels = 3;
const float kBias[3] = float[](0.5, 1.5, 2.5);
mat4 Blend(const in uvec4 which, float share) {
  return bones[which.x] * share + bones[which.y] * (1.0 - share);
}
void main() {
  precise vec4 world = Blend(joints, weight) * vec4(position * push.scale, 1.0);
  world.y += textureLod(heights, uv, float(kLevels)).r + kBias[gl_VertexIndex % 3];
  world.xz -= vec2(origin);
  gl_Position = camera.projection * camera.view * world;
  gl_PointSize = camera.flip ? 1.0 : 2.0;
  for (int i = 0; i < 2; ++i) gl_ClipDistance[i] = dot(world, camera.planes[i]);
  result.normal = normalize(world * instance);
  result.material = gl_InstanceIndex + push.first + bones.length();
  result.screen = gl_Position.xy / gl_Position.w;
  result.coords = vec2[2](uv, uv.yx);
  fog = Fog(length(world), vec3(0.5));
  previous = world;
}
