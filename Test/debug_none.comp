#version 460
// `-g0` leaves out the names and the source language.
// flags: -g0

layout(binding = 0) buffer Data { int value; } data;

void main() { data.value = 1; }
