// Shades a visibility buffer from a table of materials that lies in the resource heap itself. Each
// pixel picks its own row, and a row holds descriptors and plain data side by side.
#version 460
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 8, local_size_y = 8) in;

layout(push_constant) uniform Offsets {
  uint frame;
  uint materials;
} offsets;

layout(buffer_type) uniform Surface {
  vec4 tint;
  vec2 uv_scale;
  uint sampler_index;
};

// What the host changes every frame, without touching the heap.
layout(buffer_reference) readonly buffer Glow { vec4 color; };

struct Material {
  texture2D albedo;
  Surface surface;
  Glow glow;
};

layout(heap_offset = offsets.materials) resourceheap Materials { Material materials[]; };

layout(heap_offset = offsets.frame) resourceheap Frame {
  layout(r32ui) readonly uimage2D material_ids;
  layout(rgba32f) writeonly image2D color;
} frame;

samplerheap Samplers { sampler samplers[]; };

void main() {
  ivec2 size = imageSize(frame.material_ids);
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, size))) return;

  uint id = imageLoad(frame.material_ids, pixel).x;
  vec2 uv = (vec2(pixel) + 0.5) / vec2(size) * materials[id].surface.uv_scale;
  uint sampler_index = materials[id].surface.sampler_index;
  vec4 albedo = textureLod(sampler2D(materials[id].albedo, samplers[sampler_index]), uv, 0.0);
  imageStore(frame.color, pixel, albedo * materials[id].surface.tint + materials[id].glow.color);
}
