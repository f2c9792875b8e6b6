#version 460
// A narrow operand is widened to the other's type, by its own sign.
#extension GL_EXT_shader_explicit_arithmetic_types : require

shared int8_t tiny;
shared uint16_t small;
shared float16_t half_value;

void main() {
  small = small + tiny;
  half_value *= 0.5hf;
}
