#version 460
// Matrices of either order in a heap block; a row-major column is read by elements.
#extension GL_EXT_structured_descriptor_heap : require

resourceheap Turns { mat2x3 by_columns; layout(row_major) mat2x3 by_rows; } turns;
layout(location = 0) out vec3 axis;

void main() { axis = turns.by_columns[1] + turns.by_rows[1]; }
