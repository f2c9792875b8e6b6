#version 460
// The overload with the best conversion is called, and the others are not emitted.

shared float result;

float pick(double value) { return 1.0; }
float pick(float value) { return 2.0; }
float pick(bool value) { return 3.0; }
void main() { result = pick(7); }
