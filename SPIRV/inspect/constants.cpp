#include "SPIRV/inspect/constants.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <bit>
#include <charconv>

#include "glslang-ext/types/narrow_float.h"
#include "glslang-ext/types/scalar.h"

namespace glslang_ext::spirv {
namespace {

// The double with the float's shortest digits, so that 0.1f does not show as 0.10000000149.
double Widen(float value) {
  char digits[32];
  double wide = value;
  fast_float::from_chars(digits, std::to_chars(std::begin(digits), std::end(digits), value).ptr,
                         wide);
  return wide;
}

double DecodeFloat(const Instruction& type, uint64_t bits) {
  const auto low = static_cast<uint32_t>(bits);
  if (type.operands.size() > 1) {
    const ScalarRow* format = FindEncodedFloat(type.operand(0), type.operand(1));
    if (format != nullptr) return DecodeNarrowFloat(*format, low);
  }
  if (type.operand(0) == 16) return DecodeNarrowFloat(RowOf(Scalar::kFloat16), low);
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
