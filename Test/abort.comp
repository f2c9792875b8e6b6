#version 460
// A message has the scalar layout, after its text; a bool in it is a uint.
#extension GL_EXT_abort : require

layout(binding = 0) buffer Data { uint count; dvec2 wide; };

void main() {
  if (count == 0) abortEXT();
  if (count > 9) abortEXT("count %u", count, wide, count > 99, mat2(1));
  count = 1;
}
