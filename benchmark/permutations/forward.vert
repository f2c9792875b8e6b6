// The vertex stage for forward.frag.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "scene.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
#if defined(NORMAL_MAP) || defined(PARALLAX)
layout(location = 3) in vec4 tangent;
#else
const vec4 tangent = vec4(1, 0, 0, 1);
#endif

layout(location = 0) out vec3 world_position;
layout(location = 1) out vec3 world_normal;
layout(location = 2) out vec4 world_tangent;
layout(location = 3) out vec2 mesh_uv;
layout(location = 4) out vec4 vertex_color;
layout(location = 5) out vec4 clip_now;
layout(location = 6) out vec4 clip_before;
layout(location = 7) flat out uint material_index;

void main() {
  world_position = position;
  world_normal = normal;
  world_tangent = tangent;
  mesh_uv = uv;
  vertex_color = vec4(1.0);
  material_index = gl_InstanceIndex;
  gl_Position = clip_before = clip_now = FRAME.view_from_world * vec4(position, 1.0);
}
