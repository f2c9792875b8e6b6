#version 460
// An alignment below a scalar's size is raised, with a warning.
#extension GL_EXT_buffer_reference : require

layout(buffer_reference, buffer_reference_align = 2) buffer Cell { int value; };
layout(push_constant) uniform Push { Cell cell; };

void main() { cell.value = 1; }
