#version 460
// `in` is passed by value; `out` and `inout` go through copies, written back from left to right.

shared ivec2 pair;

void advance(int step, inout int position, out int before) {
  before = position;
  position += step;
}
void main() { advance(2, pair.x, pair.y); }
