// What bindless.vert and bindless.frag share. Every resource is an index into a heap.
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require

layout(push_constant) uniform Draw {
  uint camera;
  uint vertices;
  uint instances;
  uint surface_sampler;
} draw;

layout(descriptor_heap) uniform Camera {
  mat4 clip_from_world;
  vec3 position;
  vec3 to_sun;
} cameras[];
