#version 460
// A divergent index marks the pointer that is stored through, and needs the buffer capability.
#extension GL_EXT_nonuniform_qualifier : require

layout(binding = 0) buffer Cell { uint value; } cells[];

void main() { cells[nonuniformEXT(gl_LocalInvocationIndex)].value = 1u; }
