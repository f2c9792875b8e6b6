#version 460
// Memory qualifiers of images in a heap block decorate its members.
#extension GL_EXT_structured_descriptor_heap : require

resourceheap Pass { layout(rgba8) readonly image2D source; coherent writeonly image2D target; } pass;

void main() { imageStore(pass.target, ivec2(0), imageLoad(pass.source, ivec2(0))); }
