#version 460
// The scope and semantics of each memory barrier.

void main() {
  memoryBarrier();
  memoryBarrierBuffer();
  memoryBarrierImage();
  memoryBarrierShared();
  groupMemoryBarrier();
}
