#version 460
// Jumps with nowhere to go, a repeated case, and returns of the wrong kind.

int answer() { return; }

void main() {
  break;
  switch (answer()) {
    case 1: continue;
    case 1: return 2;
  }
}
