#version 320 es
// In ESSL an interpolant cannot be a component of an input.

precision highp float;
layout(location = 0) in vec2 at;
layout(location = 0) out float result;

void main() { result = interpolateAtCentroid(at.x); }
