#version 460
// Empty braces give a null constant, for shared memory too.
#extension GL_EXT_null_initializer : require

shared uint bins[4] = {};

void main() {
  uvec2 local = {};
  bins[0] = local.y;
}
