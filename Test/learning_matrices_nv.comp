#version 460
// Operations on whole cooperative matrices, in their first form.
#extension GL_NV_cooperative_matrix2 : require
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
  coopMatReduceNV(sums, sums, gl_CooperativeMatrixReduceRowNV, Larger);
  coopMatPerElementNV(sums, sums, Scaled, 0.5);
  coopMatTransposeNV(turned, sums);
  MATRIX(int, A) rounded = MATRIX(int, A)(sums);
}
