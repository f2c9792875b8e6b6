#version 460
// A function other than `main` starts the shader, after the globals' initializers.
// flags: --source-entrypoint start -e kernel

uint lane = gl_LocalInvocationIndex;

void start() { lane = 0u; }
