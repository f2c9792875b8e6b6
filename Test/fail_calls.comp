#version 460
// Calls that fit no overload, or two, or that pass a constant to `out`.

void mixed(int a, float b) {}
void mixed(float a, int b) {}
void give(out int value) { value = 1; }

void main() {
  mixed(1, 1);
  mixed(1.0);
  give(3);
}
