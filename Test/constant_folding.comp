#version 460
// Built-ins, constructors and indexing of constants leave only their results.

const mat2 kTurn = mat2(0, 1, -1, 0);
const int kPrimes[] = {2, 3, 5};
shared vec4 result;

void main() { result = vec4(kTurn * vec2(3, 4), length(vec2(3, 4)), kPrimes[kPrimes.length() - 1] << 2); }
