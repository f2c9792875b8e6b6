#version 460
// Labels share a block, a case falls through, and `default` may stand in the middle.

shared int value;

void main() {
  switch (value) {
    case 1:
    case -2: value = 3;
    default: value = 4; break;
    case 5: return;
  }
}
