#version 460
// A uniform buffer in the heap is laid out as std140, and read through untyped pointers.
#extension GL_EXT_descriptor_heap : require

layout(descriptor_heap) uniform Camera { float weights[2]; vec4 eye; } cameras[];
layout(location = 0) out vec4 result;

void main() { result = cameras[3].eye * cameras[3].weights[1]; }
