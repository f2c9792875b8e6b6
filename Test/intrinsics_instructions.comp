#version 460
// GL_EXT_spirv_intrinsics: core and extended instructions, literals, pointers and execution modes.
#extension GL_EXT_spirv_intrinsics : require

layout(constant_id = 0) const uint kWidth = 8;
spirv_execution_mode_id(38, kWidth, 1u, 1u);               // LocalSizeId
spirv_execution_mode(capabilities = [4464], 4459, 32);  // DenormPreserve
spirv_execution_mode(4459, 32);

spirv_instruction(id = 141) float floorMod(float x, float y);
spirv_instruction(set = "GLSL.std.450", id = 35) float split(float x, spirv_by_reference float whole);
spirv_instruction(id = 62) void store(spirv_by_reference float to, float value, spirv_literal int how);
spirv_instruction(extensions = ["SPV_KHR_shader_clock"], capabilities = [5055], id = 5056)
uvec2 clock(uint scope);
spirv_instruction(extensions = ["SPV_EXT_never_declared"], capabilities = [6000], id = 9999)
int unused();

layout(binding = 0) buffer Data { float x; vec2 parts; uvec2 time; };

void main() {
  parts.x = split(floorMod(x, 3), parts.y);
  store(x, spirv_decorate(42)(x * x), /* Volatile */ 1);  // NoContraction
  time = clock(3);
}
