#version 460
// Memory qualifiers of a heap buffer go on the members of its payload.
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap) readonly restrict buffer Source { float value; } sources[];
layout(descriptor_heap) buffer Target { writeonly float value; volatile uint done; } targets[];

void main() {
  targets[1].value = sources[0].value;
  targets[1].done = 1u;
}
