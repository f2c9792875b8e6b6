#version 460
// A struct with a descriptor is padded to that descriptor's size, at each level.
#extension GL_EXT_structured_descriptor_heap : require

struct Tile { layout(r32i) iimage1D pixels; int fill; };
struct Row { Tile tiles[2]; };
resourceheap Atlas { Row rows[]; } atlas;

void main() { imageStore(atlas.rows[3].tiles[1].pixels, 0, ivec4(atlas.rows[3].tiles[1].fill)); }
