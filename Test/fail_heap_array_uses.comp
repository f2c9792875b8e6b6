#version 460
// An unsized heap array has no length, no negative index, and cannot be passed.
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap) uniform texture2D maps[];

void take(texture2D two[2]) {}
void main() {
  int count = maps.length();
  maps[-1];
  take(maps);
}
