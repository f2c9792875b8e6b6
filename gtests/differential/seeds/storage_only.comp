#version 450
// For Vulkan 1.1.
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_debug_printf : require
layout(local_size_x = 32) in;
struct Block { float16_t scale; uint8_t levels[4]; };
layout(binding = 0) readonly buffer Source { Block blocks[]; } source;
layout(binding = 1) buffer Target { f16vec4 halves; int16_t count; i8vec2 pair; } target;
layout(binding = 2) uniform Params { uint16_t first; } params;
void main() {
  uint index = gl_GlobalInvocationID.x + uint(params.first);
  float value = float(source.blocks[index].scale) * uint(source.blocks[index].levels[2]);
  target.halves = f16vec4(vec4(value));
  target.halves.y = source.blocks[0].scale;
  target.count = int16_t(ivec2(target.pair).x + 1);
  debugPrintfEXT("%f", value);
}
