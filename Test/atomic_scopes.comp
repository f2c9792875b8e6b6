#version 460
// Storage and ordering semantics are joined into one operand.
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model

layout(binding = 0) buffer Flag { uint ready; };

void main() {
  atomicStore(ready, 1u, gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
  controlBarrier(gl_ScopeWorkgroup, gl_ScopeDevice, gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
}
