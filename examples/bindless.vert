// Pulls its vertices and instances from heap buffers, and hands each instance's texture index on.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "bindless.glsl"

struct Vertex {
  vec3 position;
  uint packed_uv;
  vec3 normal;
};

struct Instance {
  mat4 world_from_model;
  uint albedo;
};

layout(descriptor_heap) readonly buffer Vertices { Vertex at[]; } vertex_buffers[];
layout(descriptor_heap) readonly buffer Instances { Instance at[]; } instance_buffers[];

layout(location = 0) out vec3 world_position;
layout(location = 1) out vec3 world_normal;
layout(location = 2) out vec2 uv;
layout(location = 3) flat out uint albedo;

void main() {
  Vertex vertex = vertex_buffers[draw.vertices].at[gl_VertexIndex];
  Instance instance = instance_buffers[draw.instances].at[gl_InstanceIndex];

  vec4 world = instance.world_from_model * vec4(vertex.position, 1.0);
  world_position = world.xyz;
  world_normal = transpose(inverse(mat3(instance.world_from_model))) * vertex.normal;
  uv = unpackHalf2x16(vertex.packed_uv);
  albedo = instance.albedo;
  gl_Position = cameras[draw.camera].clip_from_world * world;
}
