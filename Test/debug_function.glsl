// Holds a function.

int next(int value) {
  return value + 1;
}
