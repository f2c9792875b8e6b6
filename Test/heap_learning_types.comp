#version 460
// Encoded floats and long vectors lie in a heap block, and a cooperative vector in a heap's buffer.
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_long_vector : require
#extension GL_NV_cooperative_vector : require

layout(buffer_type) buffer Weights { float values[]; };
resourceheap Layer { Weights weights; floate4m3_t bias; bfloat16_t scale; vector<float, 5> row; };

void main() {
  coopVecStoreNV(coopvecNV<float, 5>(row * float(scale) + float(bias)), weights.values, 16);
}
