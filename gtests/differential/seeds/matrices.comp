#version 460
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 32) in;
layout(constant_id = 0) const int kRows = 16;
layout(binding = 0) buffer Data { uint stride; float16_t halves[]; } data;
shared uvec4 staged[64];
coopmat<float, gl_ScopeSubgroup, kRows, 8, gl_MatrixUseAccumulator> sums[2];
void main() {
  coopmat<float16_t, gl_ScopeSubgroup, kRows, 16, gl_MatrixUseA> a;
  coopmat<float16_t, gl_ScopeSubgroup, 16, 8, gl_MatrixUseB> b;
  coopMatLoad(a, data.halves, 0, data.stride, gl_CooperativeMatrixLayoutRowMajor);
  coopMatLoad(b, staged, 4, 2, gl_CooperativeMatrixLayoutColumnMajor);
  sums[0] = coopmat<float, gl_ScopeSubgroup, kRows, 8, gl_MatrixUseAccumulator>(0.0);
  sums[1] = coopMatMulAdd(a, b, sums[0]);
  sums[0] = -sums[1] * 2.0 + sums[0];
  for (int i = 0; i < a.length(); ++i) a[i] += 1.0hf;
  coopMatStore(sums[0], staged, 0, 2, gl_CooperativeMatrixLayoutRowMajor);
}
