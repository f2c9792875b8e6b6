#version 460
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 1) in;
layout(buffer_reference) buffer Node;
layout(buffer_reference, std430, buffer_reference_align = 16) buffer Node { Node next; vec4 value; uint visits; };
layout(buffer_reference, buffer_reference_align = 4) readonly buffer Floats { float at[]; };
struct Span { Floats data; uint size; };
layout(push_constant) uniform Push { Node head; Span span; uvec2 raw; } push;
layout(binding = 0) workgroupcoherent buffer Result { nonprivate vec4 sum; Node last; } result;
Node Advance(restrict Node node, int steps) { return node + steps; }
void main() {
  Node node = push.head;
  Node pair[2] = {node, Node(push.raw)};
  while (uint64_t(node) != 0ul) {
    result.sum += node.value * push.span.data.at[2];
    atomicAdd(node.visits, 1u);
    node = node.next;
  }
  node += 1;
  int64_t gap = pair[1] - node;
  result.last = gap > 0 ? Advance(node, 2) : Node(Floats(uvec2(node)));
  result.last.next.value.xy = vec2(1.0);
}
