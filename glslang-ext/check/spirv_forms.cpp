#include <algorithm>
#include <spirv/unified1/spirv.hpp>

#include "glslang-ext/check/spirv_intrinsics.h"

namespace glslang_ext {
namespace {

using enum Qualifier;
using Kind = SpirvForm::Kind;

struct KnownStorage {
  spv::StorageClass storage;
  Qualifier qualifier;
  std::optional<Qualifier> layout;
};

// These have rules for layout, bindings or locations, which GLSL's own qualifiers bring along.
constexpr KnownStorage kKnownStorages[] = {
    {spv::StorageClassUniformConstant, kUniform},
    {spv::StorageClassInput, kIn},
    {spv::StorageClassUniform, kUniform},
    {spv::StorageClassOutput, kOut},
    {spv::StorageClassPushConstant, kUniform, kPushConstant},
    {spv::StorageClassStorageBuffer, kBuffer},
    {spv::StorageClassShaderRecordBufferKHR, kBuffer, kShaderRecord},
};

// The checker has to know of these, or it would ask for them, or write them a second time.
constexpr std::pair<spv::Decoration, Qualifier> kKnownDecorations[] = {
    {spv::DecorationFlat, kFlat},         {spv::DecorationPatch, kPatch},
    {spv::DecorationLocation, kLocation}, {spv::DecorationComponent, kComponent},
    {spv::DecorationBinding, kBinding},   {spv::DecorationDescriptorSet, kSet},
    {spv::DecorationSpecId, kConstantId}, {spv::DecorationOffset, kOffset},
};

void AddStorageClass(Checker& c, WrittenQualifiers& written, const SpirvForm& form) {
  if (form.number == spv::StorageClassFunction || !c.symbols.at_global_scope()) {
    c.Error(form.span, "bad-spirv-storage-class",
            "`spirv_storage_class` is for global variables, and so cannot be `Function`");
    return;
  }
  if (form.number == spv::StorageClassStorageBuffer) c.program.uses_storage_buffer_class = true;
  for (const KnownStorage& known : kKnownStorages) {
    if (known.storage != form.number) continue;
    if (known.layout) written.set.Add(*known.layout);
    return AddQualifier(c, written, known.qualifier, form.span);
  }
  AddQualifier(c, written, kSpirvStorage, form.span);
}

bool AddAsQualifier(Checker& c, WrittenQualifiers& written, const SpirvForm& form) {
  if (form.kind != Kind::kDecoration || !form.extensions.empty() || !form.capabilities.empty())
    return false;
  for (const auto& [decoration, qualifier] : kKnownDecorations) {
    const bool is_numbered = kNumberedQualifiers.Has(qualifier);
    if (decoration != form.number || form.operands.size() != (is_numbered ? 1 : 0) ||
        (is_numbered && form.operands[0].word > INT32_MAX))
      continue;
    AddQualifier(c, written, qualifier, form.span);
    if (is_numbered) written.Set(qualifier, form.operands[0].word);
    return true;
  }
  return false;
}

std::optional<Scalar> ScalarOf(const SpirvForm& form) {
  const auto spells = [&](spv::Op opcode, std::initializer_list<SpirvOperand> operands) {
    return form.kind == Kind::kType && !form.set && form.number == opcode &&
           std::equal(operands.begin(), operands.end(), form.operands.begin(), form.operands.end());
  };
  for (const Scalar scalar : {Scalar::kFloat16, Scalar::kFloat, Scalar::kDouble}) {
    if (spells(spv::OpTypeFloat, {{WidthOf(scalar)}})) return scalar;
  }
  for (const uint32_t width : {8, 16, 32, 64}) {
    for (const uint32_t is_signed : {0, 1}) {
      if (spells(spv::OpTypeInt, {{width}, {is_signed}})) return IntegerOf(width, is_signed != 0);
    }
  }
  return std::nullopt;
}

}  // namespace

uint32_t SpirvNumberOf(Checker& c, const Expr* expr, std::string_view what) {
  if (expr->IsError()) return 0;
  if (expr->IsConstant() && expr->type->IsScalarOf(kIntegers) && expr->values->bits <= INT32_MAX)
    return expr->values->bits;
  c.Error(expr->span, "bad-spirv-operand",
          "{} must be a constant integer from 0 to {}, and not a specialization constant", what,
          INT32_MAX);
  return 0;
}

void AddSpirvLiteral(Checker& c, const Expr* expr, std::vector<SpirvOperand>& operands) {
  if (expr->IsError()) return;
  if (expr->kind == ExprKind::kString) return operands.push_back({.text = *expr->text});
  if (!expr->IsConstant() || !expr->type->IsScalar()) {
    c.Error(expr->span, "bad-spirv-operand",
            "a literal must be a constant scalar, and not a specialization constant; `spirv_id` "
            "passes a constant by its id");
    return;
  }
  const Scalar scalar = expr->type->scalar;
  const uint64_t bits = IsFloating(scalar) ? expr->values->Encode(scalar) : expr->values->bits;
  operands.push_back({static_cast<uint32_t>(bits)});
  if (WidthOf(scalar) == 64) operands.push_back({static_cast<uint32_t>(bits >> 32)});
}

void AddSpirvId(Checker& c, const Expr* expr, Kind user, std::vector<SpirvOperand>& operands) {
  if (expr->IsError()) return;
  const bool takes_variables = user == Kind::kDecorationId;
  const bool is_global = expr->kind == ExprKind::kVariable &&
                         expr->variable->storage >= Storage::kPrivate &&
                         !expr->variable->IsInHeap();
  if (expr->values != nullptr) return operands.push_back({.value = SharedConstant(c, expr)});
  if (takes_variables && is_global) return operands.push_back({.value = expr});
  c.Error(expr->span, "bad-spirv-operand", "this operand must be a constant expression{}",
          takes_variables ? ", or a global variable outside the heaps" : "");
}

void DeclareSpirvMode(Checker& c, const SpirvForm& mode) {
  if (c.symbols.at_global_scope()) return c.program.spirv_forms.push_back(&mode);
  c.Error(mode.span, "misplaced-qualifier",
          "an execution mode can be declared only at global scope");
}

const Type* MakeSpirvType(Checker& c, const SpirvForm& form) {
  if (form.set || form.number != spv::OpTypeVoid) {
    const Type* type = c.types.Spirv(form);
    return c.WithinLimit(form.span, type->depth, kMaxTypeDepth, "the nesting of this type")
               ? type
               : c.Failed();
  }
  return c.types.Void();
}

const Type* ScalarSpeltBy(Checker& c, const Type* type, Span span) {
  if (const std::optional<Scalar> scalar = ScalarOf(*type->spirv)) {
    std::vector<const SpirvForm*>& forms = c.program.spirv_forms;
    if (std::find(forms.begin(), forms.end(), type->spirv) == forms.end())
      forms.push_back(type->spirv);
    return c.types.Basic(*scalar);
  }
  c.diagnostics.Unsupported(span, "a component type that only `spirv_type` can spell");
  return c.Failed();
}

bool IsSpeltOut(const Checker& c, Scalar scalar) {
  return std::any_of(c.program.spirv_forms.begin(), c.program.spirv_forms.end(),
                     [&](const SpirvForm* form) { return ScalarOf(*form) == scalar; });
}

bool CheckHasLayout(Checker& c, const Declarator& declarator) {
  if (!declarator.type->Contains(Bit(TypeKind::kSpirv))) return true;
  c.diagnostics.Unsupported(declarator.span, "a `spirv_type` in a block that has a layout");
  return false;
}

void AddSpirvQualifier(Checker& c, WrittenQualifiers& written, SpirvForm& form) {
  if (form.kind == Kind::kStorageClass) AddStorageClass(c, written, form);
  if (!AddAsQualifier(c, written, form)) form.previous = std::exchange(written.spirv, &form);
}

bool CheckUndecorated(Checker& c, const Qualifiers& qualifiers, std::string_view what) {
  for (const SpirvForm* form = qualifiers.spirv; form != nullptr; form = form->previous) {
    if (form->IsDecoration())
      return c.Error(form->span, "misplaced-qualifier", "a decoration does not apply to {}", what);
  }
  return true;
}

bool CheckMemberDecorations(Checker& c, const Qualifiers& qualifiers) {
  for (const SpirvForm* form = qualifiers.spirv; form != nullptr; form = form->previous) {
    if (form->kind == Kind::kDecorationId) {
      return c.Error(form->span, "misplaced-qualifier",
                     "`spirv_decorate_id` does not apply to a member");
    }
  }
  return true;
}

}  // namespace glslang_ext
