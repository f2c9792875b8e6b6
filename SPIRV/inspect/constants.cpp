#include "SPIRV/inspect/constants.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

namespace glslang_ext::spirv {
namespace {

// A float of fewer than 32 bits. E4M3 gives up the infinities for a wider range.
double DecodeSmallFloat(uint32_t bits, int width, int fraction_width, bool has_infinities) {
  const int exponent_width = width - 1 - fraction_width;
  const uint32_t fraction_mask = (1u << fraction_width) - 1;
  const uint32_t exponent_mask = (1u << exponent_width) - 1;
  const uint32_t fraction = bits & fraction_mask;
  const uint32_t exponent = bits >> fraction_width & exponent_mask;
  const double sign = bits >> (width - 1) & 1 ? -1 : 1;
  if (exponent == exponent_mask && (has_infinities || fraction == fraction_mask)) {
    return fraction == 0 ? sign * INFINITY : NAN;
  }
  const int scale =
      std::max<int>(exponent, 1) - static_cast<int>(exponent_mask / 2) - fraction_width;
  return sign * std::ldexp(exponent == 0 ? fraction : fraction + fraction_mask + 1, scale);
}

// The double with the float's shortest digits, so that 0.1f does not show as 0.10000000149.
double Widen(float value) {
  char digits[32];
  double wide = value;
  std::from_chars(digits, std::to_chars(std::begin(digits), std::end(digits), value).ptr, wide);
  return wide;
}

double DecodeFloat(const Instruction& type, uint64_t bits) {
  const auto low = static_cast<uint32_t>(bits);
  if (type.operands.size() > 1) {
    if (type.operand(1) == spv::FPEncodingBFloat16KHR) return DecodeSmallFloat(low, 16, 7, true);
    if (type.operand(1) == spv::FPEncodingFloat8E4M3EXT) return DecodeSmallFloat(low, 8, 3, false);
    if (type.operand(1) == spv::FPEncodingFloat8E5M2EXT) return DecodeSmallFloat(low, 8, 2, true);
  }
  if (type.operand(0) == 16) return DecodeSmallFloat(low, 16, 10, true);
  if (type.operand(0) == 64) return std::bit_cast<double>(bits);
  return Widen(std::bit_cast<float>(low));
}

decltype(SpecConstant::default_value) DefaultOf(const Module& module, const Instruction& constant) {
  if (constant.opcode != spv::OpSpecConstant) return constant.opcode == spv::OpSpecConstantTrue;
  const Instruction& type = module.Def(constant.type);
  const uint64_t bits = uint64_t{constant.operand(1)} << 32 | constant.operand(0);
  if (type.opcode == spv::OpTypeFloat) return DecodeFloat(type, bits);
  if (type.operand(1) == 0) return bits;
  // A narrower signed literal is sign-extended to one word.
  return type.operand(0) == 64 ? static_cast<int64_t>(bits) : int64_t{static_cast<int32_t>(bits)};
}

WorkgroupExtent ExtentOf(const EntryPointContext& context, Formula size) {
  WorkgroupExtent extent{context.formulas.EvaluateByDefault(size).value_or(0)};
  const Formulas::Node& node = context.formulas[size];
  if (node.kind == Formulas::Node::Kind::kSymbol) {
    extent.spec_id = context.module.Find(context.formulas.SymbolOf(node).id, spv::DecorationSpecId);
  }
  return extent;
}

}  // namespace

std::vector<SpecConstant> FindSpecConstants(EntryPointContext& context) {
  std::vector<SpecConstant> constants;
  for (const Instruction& constant : context.module.globals()) {
    if (!constant.type || !context.reach.ids.contains(constant.result)) continue;
    const std::optional<uint32_t> id = context.module.Find(constant.result, spv::DecorationSpecId);
    if (!id) continue;
    const std::shared_ptr<const DataType> type = context.types.Of(constant.type);
    constants.push_back({*id, context.names.Of(constant.result), type->name, type->size,
                         DefaultOf(context.module, constant)});
  }
  std::stable_sort(constants.begin(), constants.end(),
                   [](const SpecConstant& a, const SpecConstant& b) { return a.id < b.id; });
  return constants;
}

std::optional<std::array<WorkgroupExtent, 3>> FindWorkgroupSize(EntryPointContext& context) {
  std::array<WorkgroupExtent, 3> size;
  // The built-in takes precedence over an execution mode.
  if (const spv::Id constant = FindWorkgroupSizeConstant(context.module, context.declaration)) {
    for (uint32_t i = 0; i < 3; ++i) size[i] = ExtentOf(context, context.values.Of(constant, i));
    return size;
  }
  for (const Instruction& mode : context.module.globals()) {
    const bool has_literals =
        mode.opcode == spv::OpExecutionMode && mode.operand(1) == spv::ExecutionModeLocalSize;
    const bool has_ids =
        mode.opcode == spv::OpExecutionModeId && mode.operand(1) == spv::ExecutionModeLocalSizeId;
    if ((!has_literals && !has_ids) || mode.operand(0) != context.declaration.function) continue;
    for (uint32_t i = 0; i < 3; ++i) {
      const uint32_t operand = mode.operand(2 + i);
      size[i] = has_ids ? ExtentOf(context, context.values.Of(operand)) : WorkgroupExtent{operand};
    }
    return size;
  }
  return std::nullopt;
}

}  // namespace glslang_ext::spirv
