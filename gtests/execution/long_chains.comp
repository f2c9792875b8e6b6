#version 460
#include "put.glsl"

int tests = 0;
#define LINK(n) if (++tests > 0 && key == n) { if (key == 100) break; if (key == 101) continue; found = 2 * (n); } else
#define LINKS_5(n) LINK(n) LINK(n + 1) LINK(n + 2) LINK(n + 3) LINK(n + 4)
#define LINKS_25(n) LINKS_5(n) LINKS_5(n + 5) LINKS_5(n + 10) LINKS_5(n + 15) LINKS_5(n + 20)

// Long enough to be emitted in several parts.
ivec2 Search(int key) {
  int found = -1;
  tests = 0;
  for (int once = 0; once < 1; ++once) {
    LINKS_25(0) LINKS_25(25) LINKS_25(50) LINKS_25(75) LINKS_25(100) LINKS_25(125) found = -2;
    found += 1000;
  }
  return ivec2(found, tests);
}

void main() {
  const int keys[] = {3, 63, 64, 100, 101, 149, 150};
  for (int i = 0; i < keys.length(); ++i) PUT(Search(keys[i]));  // = 1006 4 1126 64 1128 65 -1 101 -1 102 1298 150 998 150
}
