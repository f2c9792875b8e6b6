#version 460
// Stage variables need locations that do not overlap, and integers must be flat.

in vec2 nowhere;
layout(location = 0) in mat2 wide;
layout(location = 1) in float under;
layout(location = 2) in int smooth_integer;
layout(location = 0) out bool flag;

void main() {}
