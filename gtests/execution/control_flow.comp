#version 460
#include "put.glsl"

int Classify(int n) {
  int result = 0;
  switch (n) {
    case 0: result += 1;
    case 1:
    case 2: result += 10; break;
    case -5: { return -1; }
    default: result += 100;
    case 9: result += 1000;
  }
  return result;
}

int FirstSquareAbove(int limit) {
  for (int i = 0;; ++i) {
    while (true) {
      if (i * i > limit) return i;
      break;
    }
  }
}

int Sign(int n) {
  if (n < 0) return -1;
  else if (n == 0) return 0;
  else return 1;
}

void StopEarly(inout int n) {
  n = 1;
  if (V(true)) return;
  n = 2;
}

void main() {
  for (int n = V(0); n < 4; ++n) PUT(Classify(n));  // = 11 10 10 1100
  PUT(ivec2(Classify(V(9)), Classify(V(-5))));  // = 1000 -1
  PUT(FirstSquareAbove(V(30)));  // = 6
  PUT(ivec3(Sign(V(-4)), Sign(V(0)), Sign(V(4))));  // = -1 0 1

  for (int i = V(0), j = 10; i < j; i += 2, --j) {
    if (i == 2) continue;
    PUT(ivec2(i, j));  // = 0 10  4 8  6 7
  }
  int n = V(0);
  do {
    if (++n == 2) continue;
    PUT(n);  // = 1 3
  } while (n < 3);
  do n += 10; while (V(false));
  while (V(false)) n = 0;
  PUT(n);  // = 13
  while (bool more = n-- > 11) PUT(more);  // = true true
  for (n = 0; n < V(5) && n != 3; n = n < 1 ? n + 2 : n + 1) {}
  PUT(n);  // = 3

  // In a switch, break leaves the switch and continue the loop's body.
  for (uint i = V(0u); i < 4u; ++i) {
    switch (i) {
      case 0u: continue;
      case 1u: break;
      case 2u:
        for (;;) break;
        switch (i + 1u) { case 3u: PUT(33); break; }  // = 33
        if (V(true)) continue;
      default: PUT(44);  // = 44
    }
    PUT(i);  // = 1u 3u
  }
  switch (V(7)) { case 1: PUT(1); }
  switch (n++) {}
  PUT(n);  // = 4

  if (V(true)) if (V(false)) PUT(1); else PUT(2);  // = 2
  StopEarly(n);
  PUT(n);  // = 1
  for (int i = 0; i < V(2); ++i) {
    int fresh = 5;
    PUT(fresh++);  // = 5 5
  }
  return;
  PUT(0);
}
