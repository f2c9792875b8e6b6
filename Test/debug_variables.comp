#version 460
// NonSemantic debug information for a parameter, a scoped local and a named constant.
// flags: -gV

const int kStep = 3;

void count(int start) {
  {
    int end = start + kStep;
  }
}
void main() { count(1); }
