#version 460
// A memory qualifier on a struct of descriptors decorates the member that holds it.
#extension GL_EXT_structured_descriptor_heap : require

struct Layer { layout(r32f) image2D pixels; };
resourceheap Layers { readonly Layer below; Layer above; } layers;

void main() { imageStore(layers.above.pixels, ivec2(0), imageLoad(layers.below.pixels, ivec2(0))); }
