#version 460
// Each included file is recorded, even one of macros only, and so are the `-D` macros.
// flags: -g -DSTART=4

#include "debug_function.glsl"
#include "debug_macros.glsl"
shared int result;

void main() { result = TWICE(next(START)); }
