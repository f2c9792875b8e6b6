#version 460
// Floats of 4 and 6 bits are unpacked from integers, and scales lie in memory as they are.
#extension GL_EXT_float_e2m1 : require
#extension GL_EXT_float_e2m3 : require
#extension GL_EXT_float_e3m2 : require
#extension GL_EXT_float_mxint8 : require
#extension GL_EXT_float_ue8m0 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require

layout(binding = 0) buffer Block { vec4 result; u8vec3 packed; floatue8m0_t scale; floatmxint8_t fixed_point; };

void main() {
  result = vec4(unpackFloat4xfe3m2EXT(packed)) * float(scale);
  result.x = bitcastExtractfe2m1EXT(packed.x, 4);
  packed = packFloat4xfe2m3EXT(fe2m3vec4(1.5fe2m3));
  fixed_point = floatmxint8_t(-0.25);
}
