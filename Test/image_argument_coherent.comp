#version 460
// Without the Vulkan memory model, the `coherent` that a parameter adds is a decoration.

layout(binding = 0, r32f) uniform image2D cells;
shared vec4 seen;

vec4 peek(layout(r32f) coherent image2D image) { return imageLoad(image, ivec2(0)); }

void main() { seen = peek(cells); }
