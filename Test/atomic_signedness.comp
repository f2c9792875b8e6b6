#version 460
// An atomic's opcode follows the sign, and a swap has the comparator last.

shared int low;
shared uint high;

void main() {
  atomicMin(low, -1);
  atomicMax(high, 2u);
  atomicCompSwap(high, 3u, 4u);
}
