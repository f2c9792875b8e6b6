#version 460
// A plain struct is copied out of a heap into a type without a layout.
#extension GL_EXT_structured_descriptor_heap : require

struct Light { vec3 direction; float power; };
resourceheap Lights { uint count; Light all[]; } lights;
layout(location = 0) out float result;

void main() {
  Light light = lights.all[2];
  result = light.power;
}
