#version 460
// GL_EXT_spirv_intrinsics: decorations, built-ins of the shader's own, and a terminator.
#extension GL_EXT_spirv_intrinsics : require
#define GL_MY_stencil 1

spirv_execution_mode(5027);  // StencilRefReplacingEXT
spirv_decorate(extensions = ["SPV_EXT_shader_stencil_export"], capabilities = [5013], 11, 5014)
out int gl_Stencil;
spirv_decorate(capabilities = [2], 11, 7) in int gl_Triangle;  // PrimitiveId

spirv_decorate(30, 2) spirv_decorate(14) in int id;  // Location, Flat

layout(binding = 1) buffer Counter { uint count; } counter;
layout(binding = 0) spirv_decorate_id(5634, counter) buffer Items {  // CounterBuffer
  spirv_decorate_string(5635, "ITEM") int first;                     // UserSemantic
};

spirv_instruction(id = 4416) void terminate();

spirv_decorate(0) int twice(spirv_decorate(0) int x) { return x * 2; }  // RelaxedPrecision

void main() {
  if (id == first) terminate();
  spirv_decorate(0) int sum = twice(id) + gl_Triangle;
  gl_Stencil = sum;
}
