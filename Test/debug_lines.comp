#version 460
// Lines after an `else`, and within a statement that spans several.
// flags: -g

shared int a;

void main() {
  if (a > 0)
    a = 1;
  else if (a < -1)
    a = a * 3 +
        a / 5;
}
