#version 460
// A shader needs its entry point.

void mian() {}
