#version 460
// Cooperative matrices are loaded, multiplied and stored, under the Vulkan memory model.
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require

layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { int cells[]; };

void main() {
  coopmat<int, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> a;
  coopMatLoad(a, cells, 0, 8, gl_CooperativeMatrixLayoutColumnMajor);
  coopMatStore(coopMatMulAdd(a, coopmat<int, gl_ScopeSubgroup, 8, 8, gl_MatrixUseB>(2),
                             coopmat<int, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator>(0)),
               cells, 64, 8, gl_CooperativeMatrixLayoutRowMajor);
}
