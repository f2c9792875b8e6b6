#version 460
// An atomic on a heap buffer's runtime array, and that array's length.
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap) buffer Bins { uint total; uint bins[]; } histograms[];

void main() { atomicAdd(histograms[1].bins[2], histograms[1].bins.length()); }
