#version 460
// A `buffer_type` is a descriptor in the heap, and takes memory qualifiers where it is used.
#extension GL_EXT_structured_descriptor_heap : require

layout(buffer_type) buffer Words { uint at[]; };
resourceheap Copy { readonly Words source; writeonly Words target; } copy;

void main() { copy.target.at[0] = copy.source.at[1]; }
