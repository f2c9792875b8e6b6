#version 460
#extension GL_EXT_spirv_intrinsics : require
#include "put.glsl"

spirv_instruction(id = 138) int remainder(int a, int b);
spirv_instruction(id = 79)
vec2 pick(vec4 a, vec4 b, spirv_literal uint first, spirv_literal uint second);
spirv_instruction(set = "GLSL.std.450", id = 35) float split(float x, spirv_by_reference float whole);
spirv_instruction(id = 232) uint increment(spirv_by_reference uint memory, uint scope, uint order);

#define Pair spirv_type(id = 30, int, float)
spirv_instruction(id = 80) Pair makePair(int a, float b);
spirv_instruction(id = 81) float second(Pair pair, spirv_literal uint index);

shared uint counts[2];
int global = 1;

float secondOf(Pair pair) { return second(pair, 1); }
uint next(spirv_by_reference uint memory) { return increment(memory, 2, 0); }

// A reference is no copy: a write shows at once, through every name.
int writeThenRead(spirv_by_reference int a, spirv_by_reference int b) {
  a = 7;
  return b + global;
}
int passOn(spirv_by_reference int a[2], int i) { return writeThenRead(a[i], a[1]); }
void setHalf(spirv_by_reference float x) { x = 0.5; }
float ofParameter(float x) {
  setHalf(x);
  return x;
}

void main() {
  PUT(remainder(V(7), V(3)));  // = 1
  PUT(pick(V(vec4(1, 2, 3, 4)), V(vec4(5, 6, 7, 8)), 6, 1));  // = 7.0 2.0
  vec2 parts = vec2(0);
  parts.x = split(V(2.25), parts.y);
  PUT(parts);  // = 0.25 2.0
  PUT(secondOf(makePair(V(1), V(2.5))));  // = 2.5
  PUT(spirv_decorate(42)(V(1.5) * 2.0));  // = 3.0

  counts[1] = 4u;
  PUT(next(counts[V(1)]));  // = 4u
  PUT(counts[1]);  // = 5u

  int local[2] = int[](1, 2);
  PUT(passOn(local, V(0)));  // = 3
  PUT(passOn(local, V(1)));  // = 8
  PUT(writeThenRead(global, local[0]));  // = 14
  setHalf(parts.y);
  PUT(parts);  // = 0.25 0.5
  PUT(ofParameter(3.0));  // = 0.5
}
