#version 460
// A reference block that names itself, with a coherent member under the Vulkan memory model.
#extension GL_EXT_buffer_reference2 : require
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model

layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 16) buffer Node { Node next; devicecoherent int value; };
layout(push_constant) uniform Push { Node head; };

void main() { head.next.value = head[1].value; }
