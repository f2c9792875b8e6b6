#version 460
// Operations on whole cooperative matrices, in the form for all vendors.
#extension GL_EXT_cooperative_matrix_maintenance1 : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require

#define MATRIX(scalar, use) coopmat<scalar, gl_ScopeSubgroup, 16, 16, gl_MatrixUse##use>

float Larger(const in float a, const in float b) { return max(a, b); }
float Scaled(const in uint row, const in uint column, const in float x, const in float by) {
  return x * by;
}

void main() {
  MATRIX(float, Accumulator) sums;
  MATRIX(float, B) turned;
  coopMatReduceEXT(sums, sums, gl_CooperativeMatrixReduceRowEXT, Larger);
  coopMatPerElementEXT(sums, sums, Scaled, 0.5);
  coopMatTransposeEXT(turned, sums);
  sums = MATRIX(float, Accumulator)(turned);
  uvec2 place = coopMatGetCoordinateEXT(sums, 3);
}
