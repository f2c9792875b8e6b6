#version 460
// `--invert-y` negates the y of the position that is written.
// flags: --invert-y

layout(location = 0) in vec4 position;

void main() { gl_Position = position; }
