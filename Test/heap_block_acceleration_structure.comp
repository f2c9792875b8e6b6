#version 460
// An acceleration structure in a heap block has a size of its own.
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_ray_query : require

resourceheap World { accelerationStructureEXT top; uint mask; } world;

void main() {
  rayQueryEXT query;
  rayQueryInitializeEXT(query, world.top, 0u, world.mask, vec3(0), 0.0, vec3(1), 1.0);
}
