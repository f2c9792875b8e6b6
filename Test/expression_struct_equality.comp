#version 460
// Structs are compared member by member, and `!=` holds for NaN.

struct Key { int id; vec2 at; };
shared Key a, b;
shared bool differ;

void main() { differ = a != b; }
