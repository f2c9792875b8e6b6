#version 460
// Vulkan has no arrays of `shared` blocks.
#extension GL_EXT_shared_memory_block : require

shared Tile { float value; } tiles[2];

void main() { tiles[1].value = 0.0; }
