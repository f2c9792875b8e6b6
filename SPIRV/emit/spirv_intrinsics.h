#pragma once

#include "SPIRV/emit/emitter.h"
#include "glslang-ext/types/spirv_form.h"

// What GL_EXT_spirv_intrinsics lets a shader spell out. A form's extensions and capabilities are
// declared when it is first written into the module.
namespace glslang_ext::spirv {

Id EmitSpirvInstruction(Emitter& e, const Expr* call);
Id EmitDecoratedValue(Emitter& e, const Expr* expr);
Id DeclareSpirvType(Emitter& e, const SpirvForm& form);
// After the shader's other modes, which it does not repeat.
void AddSpirvModes(Emitter& e, Id entry_point);
// Whether the shader spells out this mode.
bool HasSpirvMode(const Program& program, spv::ExecutionMode mode);

// SPIR-V wants the ids that a decoration names to be declared before its target.
void DeclareOperandsOf(Emitter& e, const SpirvForm* forms);
// Applies a declaration's forms: its decorations, and what its storage class requires.
void ApplySpirvForms(Emitter& e, DecorationTarget target, const SpirvForm* forms);

}  // namespace glslang_ext::spirv
