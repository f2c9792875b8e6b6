#version 310 es
#include "put.glsl"

precision mediump float;
struct Light { lowp vec2 color; highp int range; };

highp float Scale(lowp float a, mediump float b) { return a * b; }

void main() {
  Light light = Light(V(vec2(0.25, 0.5)), V(100000));
  PUT(light.color * 2.0);  // = 0.5 1.0
  PUT(light.range + 1);  // = 100001
  PUT(Scale(light.color.y, V(6.0)));  // = 3.0
  highp float large = float(light.range) + 0.5;
  PUT(large * light.color.y);  // = 50000.25
  PUT(bitfieldReverse(V(1u)));  // = 0x80000000u
}
