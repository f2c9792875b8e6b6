#version 460
// `--nan-clamp` picks the instructions that prefer a number.
// flags: --nan-clamp

shared float x;

void main() { x = clamp(max(x, 0.5), 0.0, 1.0); }
