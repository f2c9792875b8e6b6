#version 320 es
// RelaxedPrecision follows the operands, and `precise` reaches back through a variable.
precision mediump float;

layout(location = 0) in float low;
layout(location = 1) in highp float high;
layout(location = 0) precise out highp vec2 shade;
layout(location = 1) out float loose;

void main() {
  highp float sum = low * low + high;
  shade = vec2(sum, 0.5);
  loose = low - high;
}
