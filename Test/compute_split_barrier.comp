#version 460
// Arriving releases, and waiting acquires.
#extension GL_EXT_split_barrier : require
#extension GL_KHR_memory_scope_semantics : require

void main() {
  controlBarrierArrive();
  controlBarrierWait();
  controlBarrierArrive(gl_ScopeSubgroup, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
  controlBarrierWait(gl_ScopeSubgroup, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);
}
