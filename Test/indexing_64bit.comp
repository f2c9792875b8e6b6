#version 460
// Only the runtime array of a buffer keeps or gets an index of 64 bits.
#extension GL_EXT_shader_64bit_indexing : require
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_EXT_descriptor_heap : require
#pragma shader_64bit_indexing
#pragma promote_uint32_indices

layout(descriptor_heap) buffer Data { int64_t last; uint at; float few[4]; float many[]; } data[];

void main() {
  int64_t last = data[0].many.length64() - data[0].few.length64();
  data[last].many[last] = data[0].many[data[0].at] + data[0].few[last] + data[0].many[5000000000l];
}
