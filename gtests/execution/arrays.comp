#version 460
#include "put.glsl"

const int kTable[2][3] = {{1, 2, 3}, {4, 5, 6}};
struct Row { float cells[2]; bool flag; };
const Row kRows[] = {{{1, 2}, true}, {{3, 4}, false}};
int sized_by_folding[kTable[1][0] + max(1, 2) + int(kRows[1].cells[0])];
int[2] mixed_syntax[3];

void main() {
  PUT(ivec3(kTable.length(), kTable[0].length(), sized_by_folding.length()));  // = 2 3 9
  PUT(ivec2(mixed_syntax.length(), mixed_syntax[0].length()));  // = 3 2
  PUT(kTable[V(1)][V(2)]);  // = 6
  PUT(kRows[V(1)].cells[V(0)]);  // = 3.0
  PUT(V(kRows)[1].flag);  // = false
  for (int i = 0; i < V(2); ++i) PUT(kTable[i][i + 1]);  // = 2 6

  int copy[][] = kTable;
  copy[V(0)] = copy[V(1)];
  copy[1][V(0)] = 0;
  PUT(ivec4(copy[0][0], copy[0][2], copy[1][0], kTable[1][0]));  // = 4 6 0 4
  PUT(bvec3(copy[0] == kTable[1], copy == kTable, V(kTable) != kTable));  // = true false false
  PUT((V(false) ? copy : kTable)[0][1]);  // = 2

  Row rows[2] = kRows;
  Row picked = V(true) ? rows[1] : rows[0];
  rows[1].cells[0] = 9;
  PUT(picked.cells[0]);  // = 3.0
  rows = Row[](rows[1], rows[0]);
  PUT(vec2(rows[0].cells[0], rows[1].cells[0]));  // = 9.0 1.0
  PUT(V(kRows[0]) == rows[1]);  // = true
}
