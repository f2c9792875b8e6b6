#version 460
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_null_initializer : require
#extension GL_EXT_expect_assume : require
layout(local_size_x = 8, local_size_y = 2) in;
struct Ray { vec3 origin; float reach[2]; };
struct Hit { Ray ray; bool found; };
layout(binding = 0) buffer Data { int total; float values[]; } data;
const int kCount = 2 * 3 - 1;
const Ray kDown = Ray(vec3(0, 1, 0), float[](1.0, 2.0));
const mat2 kTurn = {{0, 1}, {-1, 0}};
shared uint tile[gl_WorkGroupSize.x][kCount] = {};
int grid[][2] = {{1, 2}, {3, 4}, {5, 6}};
float Scale(float x);
float Scale(int x) { return x * 0.5; }
float Scale(float x) { return x * 2.0; }
void Swap(inout int a, inout int b) { int kept = a; a = b; b = kept; }
bool Trace(const Ray ray, out Hit hit) { hit = Hit(ray, true); return ray == kDown; }
float[2] Twice(float pair[2]) { return float[2](pair[0] * 2, pair[1] * 2); }
void main() {
  Hit hit;
  int a = data.total, b = int(gl_LocalInvocationIndex);
  uint mask = ~0u >> (a & 7);
  bool odd = a % 2 == 1 ^^ b != 0;
  Swap(a, grid[1][b]);
  [[unroll]] for (int i = 0; i < kCount; i += 1) tile[b][i] = mask | 4u;
  while (bool more = a < 10) { a <<= 1; if (odd && more) continue; a++; }
  [[flatten]] if (Trace(kDown, hit) || !odd) hit.ray.reach = Twice(kDown.reach); else return;
  switch (mask) {
    case 0u: a = -a; break;
    case kCount + 1u: { float a = 1.0; data.values[1] = a; }
    default: b--;
  }
  vec4 v = vec4(kTurn * hit.ray.origin.xy, ivec2(a, b));
  v.wzy = v.xxy * mat3(2.0);
  v[a] *= (b++, Scale(b)) + Scale(v.x);
  mat3x2 m = mat3x2(v, 1, 2) / 2.0;
  m[1].y -= odd ? 1 : 2.5;
  double wide = m[2][0] + 1.0lf;
  assumeEXT(a > 0);
  data.values[expectEXT(a, 3)] = float(wide) + grid.length() + v.length();
}
