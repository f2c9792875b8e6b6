#version 460
// Fine and coarse derivatives need DerivativeControl.

layout(location = 0) in float height;
layout(location = 0) out vec3 slopes;

void main() { slopes = vec3(dFdx(height), dFdyFine(height), fwidthCoarse(height)); }
