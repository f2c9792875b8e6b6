#version 460
// An error in a macro's body has a note for each expansion that led there.

#include "debug_macros.glsl"
#define SCALED TWICE(scale)

void main() { int result = SCALED; }
