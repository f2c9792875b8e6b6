#version 460
// After a syntax error the parser resumes at the next statement, and says no more of its names.

void main() {
  int first = (1 + 2;
  int second = first * 2
  float third = second;
  undeclared = third;
}
