#version 460
// A matrix is decoded from a tensor through a view, and stored through a coherent buffer.
#extension GL_EXT_buffer_reference : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_NV_cooperative_matrix_decode_vector : require

layout(local_size_x_id = 0) in;
layout(binding = 0) coherent buffer Data { float data[]; };
layout(buffer_reference) buffer Block { vec2 pair; };

float One(const in Block block, const in uint place[2], const in uint inside[2]) { return 1; }
vec2 Two(const in Block block, const in uint place[2], const in uint inside[2]) { return block.pair; }

void main() {
  tensorLayoutNV<2, 1> tensor = createTensorLayoutNV(2, gl_CooperativeMatrixClampModeConstantNV);
  tensor = sliceTensorLayoutNV(setTensorLayoutDimensionNV(tensor, 64, 32), 1, 16, 2, 8);
  coopmat<float, gl_ScopeWorkgroup, 16, 8, gl_MatrixUseA> tile;
  coopMatLoadTensorNV(tile, data, 4, tensor, createTensorViewNV(2, false, 1, 0), One, Two);
  coopMatStoreTensorNV(tile, data, 8, tensor);
}
