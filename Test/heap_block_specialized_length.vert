#version 460
// An array that a specialization constant sizes takes the room of its default length.
#extension GL_EXT_structured_descriptor_heap : require

layout(constant_id = 0) const int kCount = 3;
resourceheap Curve { float points[kCount]; float last; } curve;
layout(location = 0) out float result;

void main() { result = curve.last; }
