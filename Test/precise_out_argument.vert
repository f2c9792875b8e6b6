#version 460
// `precise` reaches back from an `out` argument to what the call was given.

layout(location = 0) in float x;
layout(location = 0) precise out float whole;

void split(float value, out float part) { part = value * 0.5 + 1.0; }
void main() { split(x * x + x, whole); }
