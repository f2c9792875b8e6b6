#version 460
// Memory qualifiers hold for images and buffers in a heap.
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap, r32f) readonly uniform image2D sources[];
layout(descriptor_heap) writeonly buffer Target { float value; } targets[];
layout(descriptor_heap) uniform Settings { float gain; } settings[];

void main() {
  imageStore(sources[0], ivec2(0), vec4(0));
  targets[0].value += 1.0;
  settings[0].gain = 1.0;
}
