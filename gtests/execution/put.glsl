// Lets a test shader report values. `PUT(x);  // = 1 2u 3.0 ~0.333 true` expects those components,
// of those types, from that line; support/gpu_fixture.cpp reads the log.

layout(set = 0, binding = 15) buffer PutLog {
  uint count;
  bool always;
  uvec4 records[];
} put_log;

#define PUT(value) Put(__LINE__, value)

// V(x) is x. Unless FOLDED is defined it is no constant expression, so that one expectation checks
// both what the compiler folds and what it emits.
#ifdef FOLDED
#define V(value) (value)
#else
#define V(value) (put_log.always ? (value) : (value))
#endif

void PutBits(int line, uint kind, uvec4 bits, uint count) {
  uvec3 group = gl_WorkGroupID;
  uint group_index = (group.z * gl_NumWorkGroups.y + group.y) * gl_NumWorkGroups.x + group.x;
  uint invocation = group_index * 1024u + gl_LocalInvocationIndex;
  uint first = atomicAdd(put_log.count, count);
  put_log.records[first] = uvec4(line, invocation, kind, bits.x);
  if (count > 1u) put_log.records[first + 1u] = uvec4(line, invocation, kind, bits.y);
  if (count > 2u) put_log.records[first + 2u] = uvec4(line, invocation, kind, bits.z);
  if (count > 3u) put_log.records[first + 3u] = uvec4(line, invocation, kind, bits.w);
}

#define PUT_OVERLOADS(scalar, vector, kind, to_bits)                                    \
  void Put(int line, scalar v) { PutBits(line, kind, to_bits(vector##4(v)), 1u); }      \
  void Put(int line, vector##2 v) { PutBits(line, kind, to_bits(v.xyyy), 2u); }         \
  void Put(int line, vector##3 v) { PutBits(line, kind, to_bits(v.xyzz), 3u); }         \
  void Put(int line, vector##4 v) { PutBits(line, kind, to_bits(v), 4u); }

PUT_OVERLOADS(int, ivec, 0u, uvec4)
PUT_OVERLOADS(uint, uvec, 1u, uvec4)
PUT_OVERLOADS(float, vec, 2u, floatBitsToUint)
PUT_OVERLOADS(bool, bvec, 3u, uvec4)

// Column by column.
void Put(int line, mat2 m) { Put(line, m[0]); Put(line, m[1]); }
void Put(int line, mat2x3 m) { Put(line, m[0]); Put(line, m[1]); }
void Put(int line, mat3x2 m) { Put(line, m[0]); Put(line, m[1]); Put(line, m[2]); }
void Put(int line, mat3 m) { Put(line, m[0]); Put(line, m[1]); Put(line, m[2]); }
