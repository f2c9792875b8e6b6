#version 460
// A heap index needs no NonUniform, with or without `nonuniformEXT`.
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require

layout(descriptor_heap) buffer Cell { uint value; } cells[];

void main() {
  uint index = gl_LocalInvocationIndex;
  cells[nonuniformEXT(index)].value = cells[index + 1u].value;
}
