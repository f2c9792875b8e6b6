#include "glslang-ext/ast/program.h"

#include <spirv/unified1/spirv.hpp>

#include "glslang-ext/types/spirv_form.h"

namespace glslang_ext {

// GL_EXT_buffer_reference is silent. As in glslang, a qualifier holds for all that is reached from
// its declaration, through any number of references, and ends where one is copied or cast.
const SpirvForm* SpirvStorageOf(const Qualifiers& qualifiers) {
  const SpirvForm* form = qualifiers.spirv;
  while (form != nullptr && form->kind != SpirvForm::Kind::kStorageClass) form = form->previous;
  return form;
}

bool IsDecoratedAsBuiltin(const Qualifiers& qualifiers) {
  for (const SpirvForm* form = qualifiers.spirv; form != nullptr; form = form->previous) {
    if (form->IsDecoration() && form->number == spv::DecorationBuiltIn) return true;
  }
  return false;
}

QualifierSet QualifiersThrough(const Expr* reference) {
  QualifierSet found;
  for (const Expr* expr = reference; expr != nullptr;) {
    const Expr* source = nullptr;
    switch (expr->kind) {
      case ExprKind::kVariable: found |= expr->variable->qualifiers.set; break;
      case ExprKind::kCall: found |= expr->function->result_qualifiers; break;
      case ExprKind::kMember:
        found |= expr->operands[0]->type->members[expr->member].qualifiers.set;
        [[fallthrough]];
      case ExprKind::kIndex:
      case ExprKind::kDereference:
      case ExprKind::kNonUniform:
      case ExprKind::kAssign: source = expr->operands[0]; break;
      case ExprKind::kConditional: found |= QualifiersThrough(expr->operands[1]); [[fallthrough]];
      case ExprKind::kSequence: source = expr->operands.back(); break;
      case ExprKind::kConvert: source = expr->moved_reference; break;
      default: break;
    }
    expr = source;
  }
  return found & kAccessQualifiers;
}

}  // namespace glslang_ext
