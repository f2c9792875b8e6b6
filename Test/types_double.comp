#version 460
// A `float` operand is converted, and a literal that becomes a `double` keeps its digits.

shared double wide;
shared float narrow;

void main() { wide = narrow * 0.1lf + 0.3; }
