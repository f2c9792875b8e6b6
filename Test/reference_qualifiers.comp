#version 460
// Memory qualifiers on a reference variable, member and parameter reach the accesses.
#extension GL_EXT_buffer_reference : require

layout(buffer_reference) buffer Cell { int value; };
layout(push_constant) uniform Push { Cell plain; volatile Cell member; };

void set(coherent Cell parameter) { parameter.value = 1; }
void main() {
  volatile Cell variable = plain;
  variable.value = member.value;
  set(plain);
}
