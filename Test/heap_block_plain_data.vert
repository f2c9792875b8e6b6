#version 460
// Plain data in a heap is packed as in a `scalar` block, and a `bool` is a word.
#extension GL_EXT_structured_descriptor_heap : require

resourceheap Settings { float scale; vec3 origin; bool is_flipped; vec2 corners[2]; } settings;
layout(location = 0) out float result;

void main() { result = settings.is_flipped ? settings.corners[1].y : settings.origin.z; }
