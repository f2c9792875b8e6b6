#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>

#include "glslang-ext/check/checker.h"
#include "glslang-ext/check/limits.h"

// Each Make function checks its operands and gives a node, a folded constant, or the error
// expression. Operands that are errors give the error expression, and no further diagnostic.
namespace glslang_ext {

struct Number;

using Operands = std::span<const Expr* const>;

// nodes.cpp

// A run-time node that takes its precision, non-uniformity and side effects from its operands.
Expr* NewExpr(Checker& c, ExprKind kind, const Type* type, Span span, Operands operands);
inline Expr* NewExpr(Checker& c, ExprKind kind, const Type* type, Span span,
                     std::initializer_list<const Expr*> operands = {}) {
  return NewExpr(c, kind, type, span, Operands(operands.begin(), operands.size()));
}
// Whether every operand has a value, at least by default.
inline bool CanFold(const Expr* expr) {
  for (const Expr* operand : expr->operands) {
    if (operand->values == nullptr) return false;
  }
  return !expr->type->Contains(Bit(TypeKind::kError) | kSpecializedArrays) &&
         expr->type->flat_size <= kMaxConstantScalars;
}
// Before folding goes through a whole array or struct. Reports a shader that does so too much.
bool ChargeFolding(Checker& c, const Type* type, Span span);
// Gives `expr` its value. On constants it becomes one. On specialization constants it stays an
// operation, which is one of those only if SPIR-V has an OpSpecConstantOp for it.
const Expr* Folded(Expr* expr, const Value* values, bool is_specializable);
Expr* MakeConstant(Checker& c, const Type* type, Span span, const Value* values);
// Every component of the scalar or vector is `value`.
const Expr* MakeSplat(Checker& c, const Type* type, Span span, Value value);
const Expr* MakeNumber(Checker& c, const Number& number, Name spelling, Span span);
const Expr* MakeString(Checker& c, Name text, Span span);
const Expr* MakeVariableUse(Checker& c, Variable* variable, Span span);
const Expr* MakeName(Checker& c, Name name, Span span);
// What a scalar constant is as a double, if it is an integer or has no suffix that makes it a
// float.
std::optional<Value> UnsuffixedValue(const Expr* expr);
// Notes what the float constant `expr` would be, had it been computed as a double.
void KeepUnsuffixedValue(Checker& c, Expr* expr, Value as_double);
Precision PrecisionOf(QualifierSet qualifiers);
inline bool AnyIsError(Operands operands) {
  for (const Expr* operand : operands) {
    if (operand->IsError()) return true;
  }
  return false;
}
// "`lights[].colour`", or "the expression".
std::string Describe(const Expr* expr);

// conversions.cpp

bool CanConvertImplicitly(const Checker& c, Scalar from, Scalar to);
bool CanConvertImplicitly(const Checker& c, const Type* from, const Type* to);
// Whether a constructor makes the one cooperative matrix from the other type.
bool CanConvertCooperative(const Checker& c, const Type* from, const Type* to);
// Reports a conversion that the language allows and the target does not.
bool CheckUseChange(Checker& c, const Type* from, const Type* to, Span span);
// As a constructor converts. `expr` is of a basic type or a cooperative matrix.
const Expr* MakeConversion(Checker& c, const Expr* expr, Scalar scalar);
// Reads `expr` as a `type`; `purpose` names what needs it.
const Expr* Coerce(Checker& c, const Expr* expr, const Type* type, std::string_view purpose);
// Converts the one that has to be, if either can be.
bool UnifyScalars(Checker& c, const Expr*& left, const Expr*& right);
// Small types that only a storage extension enables can be converted and copied, nothing else.
bool CheckSmallScalars(Checker& c, const Type* type, Span span);
inline bool CheckArithmetic(Checker& c, const Type* type, Span span) {
  return !type->Contains(kSmallScalars) || CheckSmallScalars(c, type, span);
}

// memory_access.cpp

// The memory that an access ends in; kLocal for a value.
Storage MemoryOf(const Expr* expr);
// Those of the variable and of every member on the way, since the last reference.
QualifierSet QualifiersAlong(const Expr* expr);
// The `readonly` and `writeonly` that a local, global or parameter promises of what it refers to.
QualifierSet PromisesOfReference(const Expr* reference);
// The row in kImageFormats of an image, or 0.
uint32_t FormatOf(const Expr* image);
bool CheckReadable(Checker& c, const Expr* expr);
// glslang lets a compound assignment or a built-in function read a `writeonly` bound buffer, and
// shipped shaders do. CheckReadable lets this read of `expr` pass.
void TolerateRead(Checker& c, const Expr* expr);
// Also records that the variable is written.
bool CheckWritable(Checker& c, const Expr* expr);
// It can be read and copied: it is neither void nor opaque.
bool CheckAnyValue(Checker& c, const Expr* expr);
// The same, and quick for most operands: numbers that lie in no buffer and no mesh shader's output.
inline bool CheckValue(Checker& c, const Expr* expr) {
  return (expr->type->IsBasic() && !expr->IsAccess() &&
          (expr->kind != ExprKind::kVariable || !c.InStage(kMeshStage))) ||
         CheckAnyValue(c, expr);
}

// accesses.cpp

const Expr* MakeIndex(Checker& c, const Expr* base, const Expr* index, Span span);
const Expr* MakeMember(Checker& c, const Expr* base, uint32_t member, Span span);
// Past the last member if there is none of that name.
uint32_t FindMember(Checker& c, const Type* type, Name name);
const Expr* MakeField(Checker& c, const Expr* base, Name field, Span span);
const Expr* MakeLength(Checker& c, const Expr* base, Span span);
// `length64()`
const Expr* MakeWideLength(Checker& c, const Expr* base, Span span);
const Expr* MakeNonUniform(Checker& c, const Expr* operand, Span span);

// operations.cpp

const Expr* MakeUnary(Checker& c, Operator op, const Expr* operand, Span span);
const Expr* MakeBinary(Checker& c, Operator op, const Expr* left, const Expr* right, Span span);
const Expr* MakeAssignment(Checker& c, Operator op, const Expr* target, const Expr* value,
                           Span span);
const Expr* MakeIncrement(Checker& c, ExprKind kind, Operator op, const Expr* target, Span span);
const Expr* MakeConditional(Checker& c, const Expr* condition, const Expr* yes, const Expr* no,
                            Span span);
const Expr* MakeSequence(Checker& c, Operands operands, Span span);

// constructors.cpp

const Expr* MakeConstruction(Checker& c, const Type* type, Operands arguments, Span span);
// From one operand for each member, element, column or component.
const Expr* MakeComposite(Checker& c, const Type* type, Operands parts, Span span);
// A reference as a uint64_t, which is constant if the reference was made from a constant.
const Expr* MakeAddressOf(Checker& c, const Expr* reference, Span span);
// `type`, if it can be initialized by the list that starts at `brace`.
const Type* CheckListType(Checker& c, const Type* type, Span brace);
const Expr* MakeList(Checker& c, const Type* type, Operands parts, Span brace, Span span);
const Expr* MakeNull(Checker& c, const Type* type, Span span);
// `declared`, with the sizes that it leaves open taken from `actual`.
const Type* CompleteSizes(Checker& c, const Type* declared, const Type* actual);

// calls.cpp, builtin_calls.cpp and cooperative_calls.cpp

const Expr* MakeCall(Checker& c, Name name, Operands arguments, Span span);
// The arguments match `signature`, after implicit conversions.
const Expr* MakeBuiltinCall(Checker& c, const Signature& signature, Operands arguments, Span span);
const Expr* MakePrintf(Checker& c, const BuiltinFunction& function, Operands arguments, Span span);
const Expr* MakeOpenCall(Checker& c, const BuiltinFunction& function, Operands arguments,
                         Span span);
// Checks an argument against how its parameter takes it, and converts one that is only read.
const Expr* PassArgument(Checker& c, const Expr* argument, const Parameter& parameter);

}  // namespace glslang_ext
