#version 460
// A descriptor of an emulated heap is passed as a bound one is, and a struct as the way to it.
// flags: --emulate-heaps typed
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_ray_query : require

struct Target { layout(r32ui) uimage2D hits; uint weight; };
resourceheap Heap { accelerationStructureEXT scenes[4]; Target targets[]; };

void Trace(accelerationStructureEXT scene) {
  rayQueryEXT query;
  rayQueryInitializeEXT(query, scene, 0, 0xff, vec3(0), 0, vec3(1), 1);
}

void Count(Target target) { imageAtomicAdd(target.hits, ivec2(0), target.weight); }

void main() {
  Trace(scenes[gl_LocalInvocationIndex]);
  Count(targets[gl_LocalInvocationIndex]);
}
