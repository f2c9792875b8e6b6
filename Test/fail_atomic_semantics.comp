#version 460
// A load cannot release, and a failed swap cannot order more than a successful one.
#extension GL_KHR_memory_scope_semantics : require

shared uint lock;

void main() {
  atomicLoad(lock, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsRelease);
  atomicCompSwap(lock, 0u, 1u, gl_ScopeWorkgroup, 0, gl_SemanticsRelaxed,
                 gl_StorageSemanticsShared, gl_SemanticsAcquire);
}
