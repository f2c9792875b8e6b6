#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_image_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0, rgba16f) restrict readonly uniform image2D source;
layout(binding = 1) writeonly uniform image2DArray targets[2];
layout(binding = 2, r32i) volatile uniform iimage3D counts;
layout(binding = 3, r32f) coherent uniform imageBuffer sums;
layout(binding = 4, rgba8ui) uniform uimage2DMS samples;
layout(binding = 5, r64ui) uniform u64image2D depths;
layout(binding = 6) coherent buffer Queue { uint head; readonly int limit; uint64_t best; writeonly float log[]; } queue;
layout(binding = 7) uniform Params { uint stride; } params;
shared int votes;
shared float energy[4];
void Put(writeonly image2DArray target, vec4 texel) { imageStore(target, ivec3(1), texel); }
void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy) % imageSize(source);
  Put(targets[1], imageLoad(source, at));
  int old = imageAtomicCompSwap(counts, ivec3(at, 0), 0, queue.limit);
  imageAtomicAdd(sums, at.x, 1.0);
  imageAtomicMax(depths, at, 5ul);
  imageStore(samples, at, imageSamples(samples) - 1, uvec4(params.stride));
  uint slot = atomicAdd(queue.head, 1u);
  atomicMin(queue.best, uint64_t(slot));
  atomicOr(votes, old);
  atomicExchange(energy[1], 2.0);
  memoryBarrierShared();
  barrier();
  groupMemoryBarrier();
  atomicStore(votes, 1, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsRelease);
  slot += atomicLoad(queue.head, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);
  controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
  queue.log[slot] = energy[0];
}
