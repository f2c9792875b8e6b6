#version 460
// `nontemporal` reaches the accesses to buffers and images, bound or in a heap.
#extension GL_EXT_nontemporal_keyword : require
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_buffer_reference : require

layout(buffer_reference) buffer Far { float x; };
layout(binding = 0) buffer Data { nontemporal float once; float often; Far far; };
layout(descriptor_heap) nontemporal buffer Stream { float x; } streams[];
layout(descriptor_heap, r32f) nontemporal uniform image2D images[];

void main() {
  nontemporal Far own = far;
  streams[1].x = once + often + own.x;
  imageStore(images[2], ivec2(0), imageLoad(images[3], ivec2(0)));
}
