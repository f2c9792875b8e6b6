#version 310 es
// ESSL has no default precision for a fragment's floats, and no implicit conversions.

layout(location = 0) out vec4 color;

void main() { highp float one = 1; }
