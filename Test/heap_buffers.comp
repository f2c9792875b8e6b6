#version 460
// Heap arrays of buffers: a specialized stride, an array of arrays and a row-major column.
#extension GL_EXT_descriptor_heap : require

layout(constant_id = 0) const uint kStride = 64;
layout(descriptor_heap, descriptor_stride = kStride) uniform Pose { layout(row_major) mat2 turn; } poses[];
layout(descriptor_heap) buffer;
coherent buffer Points { vec2 all[]; } points[][2];

void main() { points[3][1].all[points[0][0].all.length()] = poses[1].turn[1]; }
