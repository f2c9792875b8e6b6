#version 460
// Shared blocks have explicit layouts, and alias each other.
#extension GL_EXT_shared_memory_block : require

shared Words { uint words[4]; };
shared Vector { vec4 vector; };

void main() { words[1] = uint(vector.x); }
