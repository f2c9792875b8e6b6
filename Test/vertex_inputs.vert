#version 460
// A matrix input spans locations, and two inputs may share one by components.

layout(location = 0) in mat2 turn;
layout(location = 2, component = 0) in vec2 position;
layout(location = 2, component = 2) in float depth;

void main() { gl_Position = vec4(turn * position, depth, 1); }
