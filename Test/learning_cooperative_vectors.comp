#version 460
// One layer of a network, and its gradients.
#extension GL_NV_cooperative_vector : require

layout(binding = 0) buffer Weights { float weights[]; };

void main() {
  coopvecNV<int, 4> features;
  coopvecNV<float, 2> layer;
  coopVecLoadNV(features, weights, 16);
  coopVecMatMulAddNV(layer, features, gl_ComponentTypeSignedInt8NV, weights, 64,
                     gl_ComponentTypeSignedInt8NV, weights, 32, gl_ComponentTypeFloat32NV, 2, 4,
                     gl_CooperativeVectorMatrixLayoutColumnMajorNV, false, 48);
  coopVecStoreNV(tanh(layer), weights, 80);
  coopVecOuterProductAccumulateNV(layer, layer, weights, 96, 112,
                                  gl_CooperativeVectorMatrixLayoutTrainingOptimalNV,
                                  gl_ComponentTypeFloat32NV);
  coopVecReduceSumAccumulateNV(layer, weights, 128);
}
