#version 460
// NonSemantic debug information for a block, an array and a matrix, with the source.
// flags: -gVS

layout(binding = 0) buffer Data { mat2 turn; float weights[2]; } data;

void main() { data.weights[1] = 0.0; }
