#pragma once

#include <vector>

#include "glslang-ext/check/declarations.h"
#include "glslang-ext/check/expressions.h"
#include "glslang-ext/types/spirv_form.h"

// GL_EXT_spirv_intrinsics. What a form means is the shader's business; these check only that it
// can be written down.
namespace glslang_ext {

// spirv_forms.cpp

// An opcode, enumerant or capability. 0 after an error.
uint32_t SpirvNumberOf(Checker& c, const Expr* expr, std::string_view what);
void AddSpirvLiteral(Checker& c, const Expr* expr, std::vector<SpirvOperand>& operands);
// A decoration may also name a global variable.
void AddSpirvId(Checker& c, const Expr* expr, SpirvForm::Kind user,
                std::vector<SpirvOperand>& operands);

void DeclareSpirvMode(Checker& c, const SpirvForm& mode);
const Type* MakeSpirvType(Checker& c, const SpirvForm& form);
// The GLSL scalar that a `spirv_type` spells, for a type that can be made only of those.
const Type* ScalarSpeltBy(Checker& c, const Type* type, Span span);
// Whether ScalarSpeltBy has given it, so that it needs no extension.
bool IsSpeltOut(const Checker& c, Scalar scalar);
// Reports a `spirv_type` in memory that has a layout, which such a type has no size for.
bool CheckHasLayout(Checker& c, const Declarator& declarator);

// A storage class or decoration. One that GLSL has a qualifier for becomes that qualifier.
void AddSpirvQualifier(Checker& c, WrittenQualifiers& written, SpirvForm& form);
// Reports the first decoration; `what` has no id to put it on.
bool CheckUndecorated(Checker& c, const Qualifiers& qualifiers, std::string_view what);
bool CheckMemberDecorations(Checker& c, const Qualifiers& qualifiers);

// spirv_calls.cpp

// Settles how each parameter is passed, once it is known whether `function` is an instruction.
void CheckSpirvSignature(Checker& c, Function& function);
// Of a `spirv_by_reference` or `spirv_literal` parameter.
bool CheckSpirvArgument(Checker& c, const Function& function, const Variable& parameter,
                        const Expr* argument);
// `spirv_decorate(...)(value)`
const Expr* MakeDecorated(Checker& c, const SpirvForm* decorations, const Expr* value, Span span);

}  // namespace glslang_ext
