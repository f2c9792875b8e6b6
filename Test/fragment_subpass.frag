#version 460
// A multisampled input attachment is read at the origin, with a sample.

layout(input_attachment_index = 2, set = 1, binding = 3) uniform isubpassInputMS earlier;
layout(location = 0) out ivec4 value;

void main() { value = subpassLoad(earlier, 3); }
