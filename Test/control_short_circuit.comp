#version 460
// An operand with a side effect runs only where the left one leaves the result open.

shared int count;
shared bool done;

void main() { done = done || count++ > 0; }
