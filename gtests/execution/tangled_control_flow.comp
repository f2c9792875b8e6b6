#version 460
#include "put.glsl"

int calls = 0;
bool Below(int limit) { return calls++ < limit; }
void Add(inout int sum, int n) { sum += n; }
int Initial() { return ++calls * 100; }
int first = Initial();
int second = Initial() + first;

int Search(int wanted) {
  for (int i = 0; i < 3; ++i) {
    int j = 0;
    do {
      switch (i * 3 + j - wanted) {
        case 0: return i * 10 + j;
        default: continue;
      }
    } while (++j < 3);
  }
  return -1;
}

int OnlyDefault(int n) {
  switch (n) {
    default: return 1;
  }
  return 2;
}

int NeverLoops() {
  do { return 3; } while (true);
}

void main() {
  PUT(ivec2(first, second));  // = 100 300
  PUT(ivec3(Search(V(5)), Search(V(6)), Search(V(9))));  // = 12 20 -1
  PUT(ivec2(OnlyDefault(V(0)), NeverLoops()));  // = 1 3

  int sum = 0;
  calls = 0;
  do sum++; while (sum < V(2) || Below(3) && sum < 100);
  PUT(ivec2(sum, calls));  // = 5 4
  for (calls = sum = 0; Below(4); calls % 2 == 0 ? Add(sum, 1) : Add(sum, 10)) continue;
  PUT(sum);  // = 22
  for (int i = 0; i < V(3); i++ > 0 && Below(0)) { break; sum = 0; }
  PUT(sum);  // = 22

  for (int n = V(0); n < 3; ++n) {
    switch (n) {
      case 0:
        int declared = 5;
        sum = declared;
      case 1:
        declared = n;
        if (n == 1) break;
        sum += declared + 1;
        break;
        sum = -1;
      case 2: {
        while (sum < 9) if (++sum == 8) break;
      }
    }
    PUT(sum);  // = 6 6 8
  }
  switch (V(0xffffffffu)) {
    case 1u - 2u: PUT(1);  // = 1
  }
  bool a = V(true), b = V(false);
  PUT(a ? b ? 1 : a && !b ? 2 : 3 : 4);  // = 2
  PUT((a ? V(vec2(1, 2)) : vec2(0)).y + (b ? mat2(0) : V(mat2(3)))[1][1]);  // = 5.0
  b ? sum : (sum = 40);
  PUT(sum);  // = 40
}
