#version 460
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_buffer_reference : require
layout(location = 0) in vec2 uv;
layout(location = 1) flat in uint id;
layout(location = 0) out vec4 color;
layout(constant_id = 0) const int kLayers = 2;
layout(push_constant) uniform Push { uint base; } push;
layout(buffer_type) uniform Surface { vec4 tint; layout(row_major) mat2x3 turn; };
layout(buffer_type, std430) buffer Log { uint count; float values[]; };
layout(buffer_reference) readonly buffer Glow { vec4 color; };
struct Fade { float start; bool is_on; };
struct Material { texture2D layers[kLayers]; Surface surface; Glow glow; Fade fade; };
layout(heap_offset = push.base) resourceheap Scene {
  mat2 skew;
  layout(r32ui) coherent uimage2D heads;
  layout(rgba8) readonly image2D masks[2];
  layout(offset = 1024) Log log;
  layout(descriptor_size = 128) textureCube sky;
  Material materials[];
} scene;
layout(heap_offset = 64) samplerheap Samplers { sampler nearest; float bias; sampler others[2][2]; };
vec4 Sample(texture2D image, sampler how) { return texture(sampler2D(image, how), uv, bias); }
void main() {
  Fade fade = scene.materials[id].fade;
  color = Sample(scene.materials[id].layers[1], others[1][id]) * scene.materials[0].surface.tint;
  color.xyz += scene.materials[1].surface.turn * (scene.skew * uv) + scene.materials[2].glow.color.x;
  if (fade.is_on) color *= texture(samplerCube(scene.sky, nearest), color.xyz);
  color -= imageLoad(scene.masks[id], ivec2(scene.masks.length()));
  imageAtomicOr(scene.heads, ivec2(uv), atomicAdd(scene.log.count, 1u));
  scene.log.values[scene.log.values.length() - 1] = fade.start;
}
