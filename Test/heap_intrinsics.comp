#version 460
// GL_EXT_spirv_intrinsics on a heap: its descriptors, its buffers and its plain data as operands.
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_spirv_intrinsics : require

spirv_instruction(id = 88)
vec4 sampleAt(sampler2D picture, vec2 where, spirv_literal uint operands, float level);
spirv_instruction(id = 232) uint increment(spirv_by_reference uint memory, uint scope, uint order);
spirv_instruction(id = 61) float load(spirv_by_reference float memory);

layout(descriptor_heap) uniform sampler samplers[];
layout(descriptor_heap) buffer Counts { uint count[]; } counts[];
resourceheap Scene { texture2D picture; float level; } scene;

uint next(spirv_by_reference uint memory) { return increment(memory, 1, 0); }

void main() {
  vec4 texel = sampleAt(sampler2D(scene.picture, samplers[0]), vec2(0), 2, load(scene.level));
  next(counts[4].count[uint(texel.x)]);
}
