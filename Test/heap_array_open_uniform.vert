#version 460
// The data of a uniform buffer that ends in a runtime array keeps its Block, even in a heap.
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_uniform_buffer_unsized_array : require

layout(descriptor_heap) uniform Points { vec4 points[]; } all[];

void main() { gl_Position = all[1].points[gl_VertexIndex]; }
