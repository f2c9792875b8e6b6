#include "SPIRV/ir/grammar.h"

#include <array>
#include <string_view>

#include "glslang-ext/base/check.h"

namespace glslang_ext::spirv {
namespace {

// t: result type, r: result, i: id, l: literal, o: a mask that ids follow, m: memory operands.
// The last letter also stands for any further operands.
struct GrammarRow {
  uint16_t opcode;
  std::string_view operands;
};

constexpr GrammarRow kGrammar[] = {
#include "SPIRV/ir/grammar.inc"
};

struct Shape {
  uint16_t ids = 0;
  bool has_type : 1 = false;
  bool has_id : 1 = false;
  uint8_t memory_operands_at = 0;  // Never the first.
};

constexpr Shape ShapeOf(const GrammarRow& row) {
  Shape shape;
  uint32_t at = 0;
  // The grammar leaves the operands of a decoration or mode to it, and here they are ids.
  const bool ends_in_ids = row.opcode == spv::OpDecorateId ||
                           row.opcode == spv::OpMemberDecorateIdEXT ||
                           row.opcode == spv::OpExecutionModeId;
  for (const char kind : row.operands) {
    shape.has_type |= kind == 't';
    shape.has_id |= kind == 'r';
    if (kind == 't' || kind == 'r' || at > IdMask::kLastBit) continue;
    if (kind == 'm' && shape.memory_operands_at == 0) shape.memory_operands_at = at;
    shape.ids &= (1U << at) - 1;
    if (kind == 'i') shape.ids |= 1U << at;
    ++at;
    if (kind != 'l' || ends_in_ids) shape.ids |= UINT16_MAX << at;
  }
  return shape;
}

constexpr size_t kOpcodeCount = [] {
  size_t count = 0;
  for (const GrammarRow& row : kGrammar) count = std::max<size_t>(count, row.opcode + 1);
  return count;
}();

constexpr auto kShapes = [] {
  std::array<Shape, kOpcodeCount> shapes{};
  for (const GrammarRow& row : kGrammar) shapes[row.opcode] = ShapeOf(row);
  return shapes;
}();

}  // namespace

ResultWords ResultWordsOf(spv::Op opcode) {
  CHECK(opcode < kOpcodeCount);
  return {kShapes[opcode].has_type, kShapes[opcode].has_id};
}

IdMask IdMaskOf(spv::Op opcode, std::span<const uint32_t> operands) {
  if (opcode == spv::OpSpecConstantOp) return IdMask(kShapes[operands[0]].ids << 1);
  const Shape shape = kShapes[opcode];
  const size_t at = shape.memory_operands_at;
  const bool has_alignment =
      at != 0 && at < operands.size() && (operands[at] & spv::MemoryAccessAlignedMask) != 0;
  return IdMask(has_alignment ? shape.ids & ~(2U << at) : shape.ids);
}

}  // namespace glslang_ext::spirv
