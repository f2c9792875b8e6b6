#version 460
// A store to a swizzle writes only its components, as another invocation may own the rest.

shared vec4 cell;

void main() { cell.zx = vec2(1, 2); }
