#version 460
// Images and buffers share binding 2, and views that may reach one buffer are Aliased.
// flags: --emulate-heaps mutable --heap-set 3 --heap-slot 32
#extension GL_EXT_structured_descriptor_heap : require

layout(buffer_type) uniform Tint { vec4 color; };
layout(buffer_type) buffer Count { uint count; };
layout(heap_offset = 64) resourceheap Heap {
  Tint tint;
  layout(rgba8) readonly image2D picture;
  readonly Count before;
  coherent Count after;
} heap;

layout(location = 0) out vec4 color;

void main() {
  color = heap.tint.color * imageLoad(heap.picture, ivec2(0));
  heap.after.count = heap.before.count;
}
