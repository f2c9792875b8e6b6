#version 460
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_KHR_memory_scope_semantics : require
#include "put.glsl"

shared int i;
shared uvec2 u;
shared float f;
shared uint64_t wide;

void main() {
  // Each returns what the one before it left.
  i = 5;
  PUT(atomicAdd(i, V(-8)));  // = 5
  PUT(atomicMin(i, V(1)));  // = -3
  PUT(atomicMax(i, V(6)));  // = -3
  PUT(atomicAnd(i, V(3)));  // = 6
  PUT(atomicOr(i, V(8)));  // = 2
  PUT(atomicXor(i, V(3)));  // = 10
  PUT(atomicExchange(i, V(20)));  // = 9
  PUT(atomicCompSwap(i, V(21), V(30)));  // = 20
  PUT(atomicCompSwap(i, V(20), V(40)));  // = 20
  PUT(atomicLoad(i, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquire));  // = 40
  atomicStore(i, 7, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsRelease);
  controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
  PUT(i);  // = 7

  u = uvec2(1, 0x80000000);
  atomicMax(u.x, V(0xffffffffu));
  atomicMin(u[V(1)], V(2));
  PUT(u);  // = 0xffffffffu 2u
  f = 1.5;
  PUT(vec2(atomicAdd(f, V(2.0)), atomicExchange(f, V(0.0))));  // = 1.5 3.5
  wide = 0xfffffffful;
  atomicAdd(wide, V(2ul));
  PUT(unpackUint2x32(wide));  // = 1u 1u
}
