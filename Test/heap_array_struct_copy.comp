#version 460
// A struct that moves between two layouts of heap buffers is converted on the way.
#extension GL_EXT_descriptor_heap : require

struct Pair { float items[2]; };
layout(descriptor_heap) uniform Wide { Pair pair; } wide[];
layout(descriptor_heap) buffer Tight { Pair pair; } tight[];

void main() { tight[1].pair = wide[0].pair; }
