#version 460
// Under the Vulkan memory model, a `coherent` reference makes its stores available.
#extension GL_EXT_buffer_reference : require
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model

layout(buffer_reference) buffer Cell { int value; };
layout(push_constant) uniform Push { Cell plain; };

void main() {
  coherent Cell published = plain;
  published.value = plain.value;
}
