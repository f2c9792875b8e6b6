#pragma once

#include <spirv/unified1/spirv.hpp>

#include "glslang-ext/base/name_index.h"
#include "glslang-ext/builtins/functions.h"

// The vocabulary of the tables of built-in functions. Within a table, the rows of one name are
// adjacent, and no name is in two tables.
namespace glslang_ext::rows {

using namespace spv;  // NOLINT(google-build-using-namespace): keeps each row readable.

constexpr Pattern Fixed(Scalar scalar, uint8_t size = 1) {
  return {Pattern::kFixed, Pattern::kGiven, scalar, size};
}
constexpr Pattern GenOf(Scalar scalar) { return {Pattern::kGeneric, Pattern::kGiven, scalar}; }
constexpr Pattern VectorOf(uint8_t size) {
  return {.shape = Pattern::kFixed, .element = Pattern::kSame, .size = size};
}
constexpr Pattern Out(Pattern pattern) { return pattern.As(Passing::kOut); }
constexpr Pattern Const(Pattern pattern) { return pattern.As(Passing::kConstant); }

// kGen is one scalar or vector type throughout a row, and kComponent is its scalar.
constexpr Pattern kGen{Pattern::kGeneric, Pattern::kSame};
constexpr Pattern kComponent = VectorOf(1);
constexpr Pattern kWidened = kComponent.For(Role::kWidened);
constexpr Pattern kGenBool = GenOf(Scalar::kBool);
constexpr Pattern kGenInt = GenOf(Scalar::kInt);
constexpr Pattern kVoid{Pattern::kVoid};
constexpr Pattern kBool = Fixed(Scalar::kBool);
constexpr Pattern kInt = Fixed(Scalar::kInt);
constexpr Pattern kUint = Fixed(Scalar::kUint);
constexpr Pattern kFloat = Fixed(Scalar::kFloat);
constexpr Pattern kVec2 = Fixed(Scalar::kFloat, 2);
constexpr Pattern kVec3 = Fixed(Scalar::kFloat, 3);
constexpr Pattern kVec4 = Fixed(Scalar::kFloat, 4);
constexpr Pattern kUvec2 = Fixed(Scalar::kUint, 2);
constexpr Pattern kUvec4 = Fixed(Scalar::kUint, 4);

constexpr ScalarSet kNotGeneric = kSingles;
constexpr uint8_t kVectorsOnly = 2;

constexpr Lowering Lower(Form form, uint16_t opcode = 0, uint16_t capability = 0,
                         uint16_t detail = Lowering::kNoDetail) {
  return {form, {opcode, opcode, opcode, opcode}, capability, detail};
}
constexpr Lowering Instruction(uint16_t opcode, uint16_t capability = 0) {
  return Lower(Form::kInstruction, opcode, capability);
}
constexpr Lowering Std450(uint16_t opcode, uint16_t capability = 0) {
  return Lower(Form::kExtended, opcode, capability);
}
constexpr Lowering ByType(Form form, uint16_t floating, uint16_t signed_int, uint16_t unsigned_int,
                          uint16_t boolean = 0) {
  return {form, {floating, signed_int, unsigned_int, boolean}};
}

// What an atomic operation on floats needs.
constexpr Availability FloatAtomics(uint32_t opcode, Scalar scalar) {
  const bool is_later =
      scalar == Scalar::kFloat16 || opcode == OpAtomicFMinEXT || opcode == OpAtomicFMaxEXT;
  return Under(is_later ? Extension::kShaderAtomicFloat2 : Extension::kShaderAtomicFloat);
}

using FunctionTable = NameIndex<BuiltinFunction>;

FunctionTable MathFunctions();
FunctionTable ImageFunctions();
FunctionTable InvocationFunctions();
FunctionTable StageFunctions();
FunctionTable HitObjectFunctions();
FunctionTable CooperativeFunctions();

// For the forms from Form::kSample on.
void AddImageOverloads(const BuiltinFunction& function, const Type* image, TypeTable& types,
                       std::vector<Signature>& overloads);

}  // namespace glslang_ext::rows
