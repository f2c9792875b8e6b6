#version 460
// Adding to a reference steps by the block's size, rounded up to its alignment.
#extension GL_EXT_buffer_reference2 : require

layout(buffer_reference, buffer_reference_align = 8) buffer Item { int a, b, c; };
layout(push_constant) uniform Push { Item items; int index; };

void main() { (items + index).b = 1; }
