#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shared_memory_block : require
#extension GL_EXT_integer_dot_product : require
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int16_t kShort = 3s;
layout(constant_id = 2) const bool kFast = true;
layout(constant_id = 3) const uint kWidth = 4u;
layout(constant_id = 4) const float kGain = 1.5;
const uint kArea = kWidth * kWidth + (kFast ? 1u : 2u);
const ivec2 kCorner = ivec2(kWidth, 2).yx;
struct Packed { u8vec4 bytes; f16vec2 halves; int64_t big; };
layout(binding = 0, scalar) buffer Data { vec3 v; int8_t tiny; f16mat2 turn; Packed items[]; } data;
layout(binding = 1, std430) uniform Table { uint16_t steps[4]; float weights[kWidth]; } table;
layout(push_constant) uniform Push { float16_t scale; uint8_t shift; } push;
shared Tile { float cells[kArea]; } tile;
float16_t Half(float16_t x) { return x * 0.5hf; }
void main() {
  Packed item = data.items[gl_WorkGroupSize.x];
  float local[kWidth + 1];
  i16vec2 pair = i16vec2(item.bytes.xy) * kShort + data.tiny;
  uint word = pack32(item.bytes) >> push.shift;
  item.halves = data.turn * item.halves + Half(push.scale);
  item.big += pair.x * 2l - table.steps[1];
  item.bytes = unpack8(word) & uint8_t(15);
  local[1] = item.halves.x * kGain + table.weights[2];
  tile.cells[kCorner.x] = local[1] + dotEXT(item.bytes, item.bytes);
  data.v.x = float(int64BitsToDouble(item.big)) + uint16BitsToFloat16(1us);
  data.items[dotPacked4x8EXT(word, word)] = item;
}
