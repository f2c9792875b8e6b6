#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_ray_query : require
layout(local_size_x = 4) in;
layout(constant_id = 0) const uint kStride = 64u;
struct Item { mat3x2 turn; bool flags[2]; vec3 place; };
layout(descriptor_heap, descriptor_stride = kStride) uniform texture2D textures[];
layout(descriptor_heap, descriptor_stride = 32) uniform sampler samplers[][2];
layout(descriptor_heap, r32ui) coherent uniform uimage2D counts[];
layout(descriptor_heap, rgba8) writeonly uniform image3D volumes[];
layout(descriptor_heap) uniform textureBuffer tables[];
layout(descriptor_heap) uniform accelerationStructureEXT scenes[];
layout(descriptor_heap, row_major) uniform Frame { mat4 view; Item first; uint pick; } frames[];
layout(descriptor_heap, scalar) restrict buffer Items { uint count; Item items[]; } lists[];
layout(binding = 0) uniform sampler2D bound;
vec4 Sample(texture2D image, sampler how) { return textureLod(sampler2D(image, how), vec2(1), 0.0); }
void Fill(writeonly image3D volume, vec4 texel) { imageStore(volume, ivec3(0), texel); }
void Move(inout Item item, out uint count) { item.place.x += 1.0; count = 2u; }
void main() {
  uint i = frames[0].pick + gl_LocalInvocationIndex;
  vec4 color = Sample(textures[nonuniformEXT(i)], samplers[i][1]) * frames[1].view;
  color += texelFetch(tables[2], 3) + texture(bound, frames[i].view[2].xy);
  Fill(volumes[textureSize(textures[1], 0).x], color);
  uint slot = atomicAdd(lists[i].count, imageAtomicMax(counts[1], ivec2(0), i));
  lists[1].items[slot] = i > 2u ? frames[2].first : lists[2].items[0];
  Move(lists[3].items[lists[3].items.length() - 1], lists[4].count);
  lists[i].items[0].flags[1] = lists[0].items[1] == frames[0].first;
  rayQueryEXT query;
  rayQueryInitializeEXT(query, scenes[i], 0u, 1u, color.xyz, 0.0, color.wzy, 9.0);
}
