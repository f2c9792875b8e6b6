#version 460
// Warnings do not stop a compile.

#extension GL_EXT_no_such_extension : enable
#define MY__MACRO 1

void main() { volatile int local = MY__MACRO; }
