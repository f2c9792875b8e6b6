#version 460
// bfloat16 is stored, converted and multiplied in a dot product or a cooperative matrix.
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require

layout(binding = 0) buffer Data { float sum; uint16_t bits; bf16vec2 pair; bfloat16_t weights[]; };

void main() {
  sum = dot(pair, bf16vec2(sum, 0.5));
  sum += weights[0];
  bits = bfloat16BitsToUintEXT(weights[1]);
  coopmat<bfloat16_t, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> tile;
  coopMatLoad(tile, weights, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
}
