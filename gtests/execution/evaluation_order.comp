#version 460
#include "put.glsl"

// Each call appends a digit, so the number shows the order.
int trace = 0;
int Step(int digit) { trace = trace * 10 + digit; return digit; }
bool Test(int digit, bool result) { Step(digit); return result; }
int Done() { int digits = trace; trace = 0; return digits; }
int Three(int a, int b, int c) { return a * 100 + b * 10 + c; }

void main() {
  // GLSL 4.60, section 6.1.1: arguments are evaluated once, from left to right.
  Three(Step(1), Step(2), Step(3));
  PUT(Done());  // = 123
  clamp(Step(3), Step(1), Step(2));
  PUT(Done());  // = 312
  ivec3 built = ivec3(Step(1), Step(2), Step(3));
  int listed[] = {Step(4), Step(5)};
  PUT(Done());  // = 12345
  int i = V(1);
  PUT(Three(i++, i++, i++));  // = 123

  // Section 5.8: the left side comes first, and once.
  int a[4] = int[](0, 0, 0, 0);
  a[Step(1)] = Step(2);
  a[Step(3)] += Step(4);
  a[Step(2)]++;
  PUT(Done());  // = 12342
  PUT(ivec4(a[0], a[1], a[2], a[3]));  // = 0 2 1 4
  i = V(0);
  a[i] = ++i + 8;
  PUT(ivec2(a[0], a[1]));  // = 9 2
  int x, y;
  x = y = V(6);
  PUT(ivec2(x += 1, y));  // = 7 6

  PUT(Test(1, false) && Test(2, true));  // = false
  PUT(Test(3, true) || Test(4, true));  // = true
  PUT(Test(5, true) ^^ Test(6, true));  // = false
  PUT(Test(7, false) || Test(8, true) && Test(9, false));  // = false
  PUT(Done());  // = 1356789
  PUT(Test(1, true) ? Step(2) : Step(3));  // = 2
  PUT(V(false) ? Step(4) : V(true) ? Step(5) : Step(6));  // = 5
  V(true) || Test(7, true);
  Test(8, true) && V(false);
  PUT(Done());  // = 1258
  PUT((Step(1), Step(2), 7));  // = 7
  // A result that is known does not excuse the operand.
  PUT(Step(3) * 0);  // = 0
  PUT(ivec2(Step(4), Step(5)).x);  // = 4
  PUT(Done());  // = 12345
}
