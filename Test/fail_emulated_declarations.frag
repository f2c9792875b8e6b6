#version 460
// What cannot lie in slots is refused where it is declared, whether or not it is used.
// flags: --emulate-heaps typed --heap-slot 64 --heap-stride 32
#extension GL_EXT_structured_descriptor_heap : require

layout(descriptor_heap, input_attachment_index = 0) uniform subpassInput attachments[];
layout(descriptor_heap, descriptor_stride = 16) uniform sampler samplers[];
layout(descriptor_heap) uniform texture2D textures[];
layout(heap_offset = 32) resourceheap Shifted { texture2D map; } shifted;
struct Pair { layout(descriptor_size = 96) texture2D maps[2]; };
resourceheap Members {
  layout(offset = 16) texture2D early;
  layout(offset = 256) Pair pair;
} members;
resourceheap Crowded { texture2D map; layout(offset = 32) uint count; } crowded;
resourceheap Huge { texture2D maps[100000000]; } huge;

void main() {}
