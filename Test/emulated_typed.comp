#version 460
// Each kind of descriptor has its own binding, and a uniform buffer is a read-only storage buffer.
// flags: --emulate-heaps typed
#extension GL_EXT_descriptor_heap : require

layout(push_constant) uniform Push { uint index; } push;
layout(descriptor_heap) uniform sampler samplers[];
layout(descriptor_heap) uniform texture2D textures[];
layout(descriptor_heap, r32f) writeonly uniform image2D targets[];
layout(descriptor_heap) uniform textureBuffer tables[];
layout(descriptor_heap, r32ui) uniform uimageBuffer counters[];
layout(descriptor_heap, descriptor_stride = 64) uniform Tint { vec4 color; } tints[];
layout(descriptor_heap) writeonly buffer List { uint items[]; } lists[];

void main() {
  uint own = gl_LocalInvocationIndex;
  vec4 color = textureLod(sampler2D(textures[own], samplers[1]), vec2(0), 0);
  imageStore(targets[push.index], ivec2(0), color * tints[own].color + texelFetch(tables[2], 0));
  imageAtomicAdd(counters[own], 0, uint(lists[own].items.length()));
}
