#include "SPIRV/emit/spirv_intrinsics.h"

#include <algorithm>

#include "SPIRV/ir/grammar.h"
#include "SPIRV/module/instruction.h"

namespace glslang_ext::spirv {
namespace {

using Kind = SpirvForm::Kind;

// The opcodes below this are the core's, of which the optimiser knows how the emitter uses them.
constexpr uint32_t kFirstExtensionOpcode = 4096;

void Require(Emitter& e, const SpirvForm& form, Intrinsics use = Intrinsics::kAny) {
  e.intrinsics = std::max(e.intrinsics, use);
  for (const Name extension : form.extensions) e.builder.RequireExtension(extension.text());
  for (const uint32_t capability : form.capabilities)
    e.builder.Require(static_cast<spv::Capability>(capability));
}

void AppendString(std::string_view text, WordList& words) {
  text = text.substr(0, text.find('\0'));
  for (size_t at = 0; at <= text.size(); ++at) {
    if (at % 4 == 0) words.push_back(0);
    if (at < text.size()) words.back() |= uint32_t{static_cast<uint8_t>(text[at])} << at % 4 * 8;
  }
}

WordList WithOperands(Emitter& e, WordList words, const SpirvForm& form) {
  for (const SpirvOperand& operand : form.operands) {
    if (operand.text) {
      AppendString(operand.text.text(), words);
    } else if (operand.type != nullptr) {
      RequireArithmetic(e, operand.type);
      words.push_back(TypeId(e, operand.type));
    } else if (const Expr* value = operand.value) {
      words.push_back(value->values != nullptr ? EmitValue(e, value)
                                               : PlaceOf(e, *value->variable).base);
    } else {
      words.push_back(operand.word);
    }
  }
  return words;
}

bool IsTerminator(uint32_t opcode) {
  return (opcode >= spv::OpBranch && opcode <= spv::OpUnreachable) ||
         opcode == spv::OpTerminateInvocation || opcode == spv::OpIgnoreIntersectionKHR ||
         opcode == spv::OpTerminateRayKHR || opcode == spv::OpEmitMeshTasksEXT ||
         opcode == spv::OpAbortKHR;
}

// Whether the optimiser can carry the instruction along: it takes and gives only numbers, and the
// optimiser tells its ids from its literals, and has no rule that rests on the emitter's habits.
bool IsOnNumbers(const Function& function, Words operands) {
  const SpirvForm& form = *function.instruction;
  const auto opcode = static_cast<spv::Op>(form.set ? uint32_t{spv::OpExtInst} : form.number);
  const std::string_view set = form.set.text();
  const bool is_known_well = form.set
                                 ? set == "GLSL.std.450" || set.starts_with("NonSemantic.Shader")
                                 : opcode < kFirstExtensionOpcode || IsTerminator(opcode);
  if (is_known_well || !IsKnownOpcode(opcode)) return false;
  if (!function.result->IsBasic() && !function.result->Is(TypeKind::kVoid)) return false;
  const IdMask ids = IdMaskOf(opcode, operands);
  size_t at = operands.size() - function.parameters.size();
  return std::all_of(function.parameters.begin(), function.parameters.end(),
                     [&](const Variable* it) {
                       return it->type->IsBasic() && !it->Has(Qualifier::kByReference) &&
                              ids.Has(at++) != it->Has(Qualifier::kLiteral);
                     });
}

uint32_t LiteralOf(const Expr* constant) {
  const Scalar scalar = constant->type->scalar;
  return IsFloating(scalar) ? constant->values->Encode(scalar) : constant->values->bits;
}

// Data in an emulated heap has no pointer, but it is read-only, so a copy does as well.
Id PointerFor(Emitter& e, const Place& place) {
  if (!place.is_value && place.address == nullptr) return PointerTo(e, place);
  const Place copy = NewTemporary(e, place.type);
  Store(e, copy, Load(e, place));
  return copy.base;
}

Id LoadHandle(Emitter& e, const Argument& handle) {
  const Id image = Load(e, handle.place);
  if (handle.sampler.type == nullptr) return image;
  const Id sampler = Load(e, handle.sampler);
  const Id combined = e.Op(spv::OpSampledImage, TypeId(e, handle.expr->type), {image, sampler});
  return handle.place.is_nonuniform || handle.sampler.is_nonuniform ? MarkNonUniform(e, combined)
                                                                    : combined;
}

void AppendArguments(Emitter& e, const Expr* call, WordList& operands) {
  std::vector<std::pair<size_t, Argument>> handles;
  for (size_t i = 0; i < call->operands.size(); ++i) {
    const Variable& parameter = *call->function->parameters[i];
    const Expr* argument = call->operands[i];
    if (parameter.Has(Qualifier::kLiteral)) {
      operands.push_back(LiteralOf(argument));
    } else if (parameter.Has(Qualifier::kByReference)) {
      operands.push_back(PointerFor(e, EmitPlace(e, argument)));
    } else if (argument->type->Contains(kDescriptors)) {
      handles.emplace_back(operands.size(), EmitHandleArgument(e, argument));
      operands.push_back(0);
    } else {
      operands.push_back(EmitValue(e, argument));
    }
  }
  // A handle must be loaded in the block that uses it, and a later argument may branch.
  for (const auto& [position, handle] : handles) operands[position] = LoadHandle(e, handle);
}

}  // namespace

Id EmitSpirvInstruction(Emitter& e, const Expr* call) {
  const Function& function = *call->function;
  const SpirvForm& form = *function.instruction;
  WordList operands;
  if (form.set) operands = {e.builder.Import(form.set.text()), form.number};
  AppendArguments(e, call, operands);
  Require(e, form, IsOnNumbers(function, operands) ? Intrinsics::kOnNumbers : Intrinsics::kAny);
  if (form.set.text().starts_with("NonSemantic.") && !e.AtLeast(6))
    e.builder.RequireExtension("SPV_KHR_non_semantic_info");
  const auto opcode = static_cast<spv::Op>(form.set ? uint32_t{spv::OpExtInst} : form.number);
  if (form.set || !function.result->Is(TypeKind::kVoid)) {
    RequireArithmetic(e, function.result);
    DeclareOperandsOf(e, function.result_forms);
    const Id result = e.Op(opcode, TypeId(e, function.result), operands);
    ApplySpirvForms(e, {result}, function.result_forms);
    return result;
  }
  if (IsTerminator(opcode)) {
    e.builder.EndBlock(opcode, operands);
    // It is a call in GLSL, so what follows needs a block to be in.
    e.builder.BeginBlock(e.builder.NewId());
  } else {
    e.builder.Do(opcode, operands);
  }
  return 0;
}

Id EmitDecoratedValue(Emitter& e, const Expr* expr) {
  const Expr* operand = expr->operands[0];
  DeclareOperandsOf(e, expr->decorations);
  const Id first_new = e.builder.id_bound();
  Id value = EmitValue(e, operand);
  // A constant or an older value has other uses, which must not get the decoration.
  const bool is_shared = value < first_new || operand->values != nullptr ||
                         operand->kind == ExprKind::kAssign || operand->kind == ExprKind::kSequence;
  if (is_shared) value = e.builder.Op(spv::OpCopyObject, TypeId(e, expr->type), {value});
  ApplySpirvForms(e, {value}, expr->decorations);
  return value;
}

Id DeclareSpirvType(Emitter& e, const SpirvForm& form) {
  Require(e, form);
  if (form.set) {
    const WordList operands =
        WithOperands(e, {e.builder.Import(form.set.text()), form.number}, form);
    return e.builder.Intern(spv::OpExtInst, TypeId(e, e.types.Void()), operands);
  }
  return e.builder.Intern(static_cast<spv::Op>(form.number), 0, WithOperands(e, {}, form));
}

void AddSpirvModes(Emitter& e, Id entry_point) {
  for (const SpirvForm* form : e.program.spirv_forms) {
    Require(e, *form);
    if (!form->IsMode()) continue;
    e.builder.AddModeOnce(form->kind == Kind::kMode ? spv::OpExecutionMode : spv::OpExecutionModeId,
                          WithOperands(e, {entry_point, form->number}, *form));
  }
}

bool HasSpirvMode(const Program& program, spv::ExecutionMode mode) {
  return std::any_of(program.spirv_forms.begin(), program.spirv_forms.end(),
                     [&](const SpirvForm* it) { return it->IsMode() && it->number == mode; });
}

void DeclareOperandsOf(Emitter& e, const SpirvForm* forms) {
  for (; forms != nullptr; forms = forms->previous) WithOperands(e, {}, *forms);
}

void ApplySpirvForms(Emitter& e, DecorationTarget target, const SpirvForm* forms) {
  std::vector<const SpirvForm*> written;
  for (; forms != nullptr; forms = forms->previous) written.push_back(forms);
  std::reverse(written.begin(), written.end());
  const bool is_member = target.member != DecorationTarget::kWhole;
  for (const SpirvForm* form : written) {
    Require(e, *form);
    if (!form->IsDecoration()) continue;
    spv::Op opcode = is_member ? spv::OpMemberDecorate : spv::OpDecorate;
    if (form->kind == Kind::kDecorationId) opcode = spv::OpDecorateId;
    if (form->kind == Kind::kDecorationString)
      opcode = is_member ? spv::OpMemberDecorateString : spv::OpDecorateString;
    WordList head = {target.id};
    if (is_member) head.push_back(target.member);
    head.push_back(form->number);
    e.builder.Annotate(opcode, WithOperands(e, head, *form));
  }
}

}  // namespace glslang_ext::spirv
