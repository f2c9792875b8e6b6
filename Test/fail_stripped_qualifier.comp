#version 460
// A call cannot drop `coherent` or `readonly` from a reference or an image.
#extension GL_EXT_buffer_reference : require

layout(buffer_reference) buffer Cell { int value; };
layout(push_constant) uniform Push { coherent Cell cell; };
layout(binding = 0, r32f) readonly uniform image2D picture;

void take(Cell plain) {}
void take(layout(r32f) image2D plain) {}
void main() {
  take(cell);
  take(picture);
}
