#version 140
// The oldest GLSL that Vulkan takes, which has no `location`.
// flags: --target-env vulkan1.0 --aml

in vec4 position;

void main() { gl_Position = position; }
