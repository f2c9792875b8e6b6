#version 460
// Only `saturatedConvertEXT` clamps.
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_float_e5m2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require

layout(binding = 0) buffer Data { float wide; floate4m3_t narrow; floate5m2_t ranged; int8_t bits; };

void main() {
  narrow = floate4m3_t(wide);
  saturatedConvertEXT(ranged, wide);
  wide = intBitsToFloate4m3EXT(bits);
}
