#include "SPIRV/ir/grammar.h"

#include <array>
#include <bit>
#include <string_view>

#include "glslang-ext/base/check.h"
#include "glslang-ext/base/recent_spirv.h"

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
    {recent::kOpBitcastExtract, "trii"},
    {recent::kOpMatrixGetCoordinate, "trii"},
};

struct Shape {
  uint16_t ids = 0;
  bool has_type : 1 = false;
  bool has_id : 1 = false;
  bool has_second_mask : 1 = false;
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
    // Where a mask after memory operands lies depends on them.
    if (kind == 'o' && shape.memory_operands_at != 0) {
      shape.has_second_mask = true;
      continue;
    }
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
  if (at == 0 || at >= operands.size()) return IdMask(shape.ids);
  constexpr uint32_t kWithOperand = uint32_t{spv::MemoryAccessAlignedMask} |
                                    spv::MemoryAccessMakePointerAvailableMask |
                                    spv::MemoryAccessMakePointerVisibleMask;
  uint32_t literals = (operands[at] & spv::MemoryAccessAlignedMask) != 0 ? 2U << at : 0;
  if (shape.has_second_mask) literals |= 2U << (at + std::popcount(operands[at] & kWithOperand));
  return IdMask(shape.ids & ~literals);
}

}  // namespace glslang_ext::spirv
