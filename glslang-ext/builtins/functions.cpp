#include "glslang-ext/builtins/functions.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>

#include "glslang-ext/builtins/function_rows.h"

namespace glslang_ext {
namespace {

struct GenericSize {
  uint32_t rows = 0;
  uint32_t columns = 0;
  const Type* long_vector = nullptr;  // Gives the generic shape in place of `rows`.
};

bool TakesLongVectors(const BuiltinFunction& function) {
  const Form form = function.lowering.form;
  return form <= Form::kPartition && form != Form::kTrinary &&
         function.result.shape != Pattern::kMatrix;
}

bool TakesCooperativeVectors(const BuiltinFunction& function) {
  constexpr uint16_t kInstructions[] = {GLSLstd450Atan, GLSLstd450Exp,  GLSLstd450FClamp,
                                        GLSLstd450Fma,  GLSLstd450FMax, GLSLstd450FMin,
                                        GLSLstd450Log,  GLSLstd450Step, GLSLstd450Tanh};
  return function.lowering.form == Form::kExtended &&
         std::ranges::count(kInstructions, function.lowering.opcodes[0]) != 0;
}

// No implicit conversion changes a shape, so the arguments settle the generic size.
GenericSize Deduce(const BuiltinFunction& function, std::span<const Type* const> arguments) {
  GenericSize size{function.min_size, 2};
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Pattern::Shape shape = function.parameters[i].shape;
    if (arguments[i]->IsLongVector()) {
      const bool is_cooperative = arguments[i]->Contains(kCooperativeVectorBit);
      if (shape == Pattern::kGeneric &&
          (is_cooperative ? TakesCooperativeVectors(function) : TakesLongVectors(function)))
        size.long_vector = arguments[i];
      continue;
    }
    if (shape == Pattern::kGeneric || shape == Pattern::kMatrix || shape == Pattern::kSquare) {
      size.rows = std::max<uint32_t>(size.rows, arguments[i]->rows);
    }
    if (shape == Pattern::kMatrix)
      size.columns = std::max<uint32_t>(size.columns, arguments[i]->columns);
    if (shape == Pattern::kRow) size.columns = std::max<uint32_t>(size.columns, arguments[i]->rows);
  }
  return size;
}

const Type* Instantiate(Pattern pattern, Scalar generic, GenericSize size, TypeTable& types) {
  Scalar scalar = pattern.element == Pattern::kGiven ? pattern.scalar : generic;
  if (pattern.element == Pattern::kAsSigned || pattern.element == Pattern::kAsUnsigned) {
    scalar = IntegerOf(WidthOf(generic), pattern.element == Pattern::kAsSigned);
  }
  switch (pattern.shape) {
    case Pattern::kFixed:
      return pattern.size > 4 ? types.Vector(scalar, {pattern.size})
                              : types.Basic(scalar, pattern.size);
    case Pattern::kGeneric:
      return size.long_vector != nullptr ? types.WithScalar(size.long_vector, scalar)
                                         : types.Basic(scalar, size.rows);
    case Pattern::kMatrix: return types.Basic(scalar, size.rows, size.columns);
    case Pattern::kTransposed: return types.Basic(scalar, size.columns, size.rows);
    case Pattern::kSquare: return types.Basic(scalar, size.rows, size.rows);
    case Pattern::kRow: return types.Basic(scalar, size.columns);
    case Pattern::kMat4x3: return types.Basic(scalar, 3, 4);
    case Pattern::kTriangle: return types.Array(types.Basic(scalar, 3), {3});
    case Pattern::kAccelerationStructure: return types.Simple(TypeKind::kAccelerationStructure);
    case Pattern::kRayQuery: return types.Simple(TypeKind::kRayQuery);
    case Pattern::kHitObject: return types.Simple(TypeKind::kHitObject);
    case Pattern::kNvHitObject: return types.Simple(TypeKind::kNvHitObject);
    case Pattern::kAttachment: return types.Image(TypeKind::kAttachment, scalar, {});
    default: return types.Void();
  }
}

// Some functions take some scalars only under a further extension.
Availability ExtraAvailability(const Lowering& lowering, Scalar scalar) {
  using enum Extension;
  const ScalarSet bit = Bit(scalar);
  if (lowering.form == Form::kAtomic) {
    if (lowering.capability == spv::CapabilityAtomicFloat16VectorNV) return kAlways;
    if (IsFloating(scalar)) return rows::FloatAtomics(lowering.OpcodeFor(scalar), scalar);
    if ((bit & kLongs) != 0)
      return Under({kShaderAtomicInt64, kNvShaderAtomicInt64, kMemoryScopeSemantics});
  } else if (lowering.capability == spv::CapabilityInterpolationFunction) {
    if ((bit & kHalves) != 0) return Under(kGpuShaderHalfFloat);
  } else if (lowering.form >= Form::kSubgroup && lowering.form <= Form::kPartition) {
    if ((bit & kBytes) != 0) return Under(kShaderSubgroupExtendedTypesInt8);
    if ((bit & kShorts) != 0) return Under(kShaderSubgroupExtendedTypesInt16);
    if ((bit & kLongs) != 0) return Under(kShaderSubgroupExtendedTypesInt64);
    if ((bit & kHalves) != 0) return Under(kShaderSubgroupExtendedTypesFloat16);
  }
  return kAlways;
}

void AddCooperativeOverloads(const BuiltinFunction& function,
                             std::span<const Type* const> arguments, TypeTable& types,
                             std::vector<Signature>& overloads) {
  const auto is_matrix = [](const Type* type) { return type->Is(TypeKind::kCooperativeMatrix); };
  if (arguments.size() < 3 || !is_matrix(arguments[0])) return;
  Signature signature{.function = &function, .result = types.Void()};
  if (function.lowering.form == Form::kCooperativeMultiply) {
    if (!is_matrix(arguments[1]) || !is_matrix(arguments[2])) return;
    signature.result = arguments[2];
    for (const Type* matrix : arguments.first(3)) signature.Add(matrix);
    if (arguments.size() == 4) signature.Add(types.Int(), Role::kOperand, Passing::kConstant);
  } else {
    const Type* buffer = arguments[1];
    if (!buffer->IsArray() || !buffer->element->IsScalarOrVector() || buffer->Contains(kBools))
      return;
    const bool is_load = function.lowering.form == Form::kCooperativeLoad;
    signature.Add(arguments[0], Role::kOperand, is_load ? Passing::kOut : Passing::kIn);
    signature.Add(buffer, Role::kOperand, Passing::kMemory);
    const bool is_wide = arguments[2]->IsScalarOf(kLongs);
    if (is_wide) signature.extra = kWideIndexing;
    signature.Add(is_wide ? types.Basic(Scalar::kUint64) : types.Uint());
    signature.Add(types.Uint());
    signature.Add(types.Int(), Role::kOperand, Passing::kConstant);
  }
  overloads.push_back(signature);
}

std::array<rows::FunctionTable, 6> Tables() {
  return {rows::MathFunctions(),  rows::ImageFunctions(),     rows::InvocationFunctions(),
          rows::StageFunctions(), rows::HitObjectFunctions(), rows::CooperativeFunctions()};
}

}  // namespace

std::array<std::span<const BuiltinFunction>, 6> BuiltinFunctionTables() {
  const auto [math, image, invocation, stage, hit_object, cooperative] = Tables();
  return {math.rows(),  image.rows(),      invocation.rows(),
          stage.rows(), hit_object.rows(), cooperative.rows()};
}

std::span<const BuiltinFunction> FindBuiltinFunction(Name name) {
  for (const rows::FunctionTable& table : Tables()) {
    if (const std::span found = table.Find(name); !found.empty()) return found;
  }
  return {};
}

void AddOverloads(const BuiltinFunction& function, std::span<const Type* const> arguments,
                  ScalarSet scalars, TypeTable& types, std::vector<Signature>& overloads) {
  const Form form = function.lowering.form;
  if (form >= Form::kSample) {
    if (!arguments.empty()) rows::AddImageOverloads(function, arguments[0], types, overloads);
    return;
  }
  if (form >= Form::kCooperativeLoad)
    return AddCooperativeOverloads(function, arguments, types, overloads);

  const size_t count = arguments.size();
  const auto has_parameter = [&](size_t i) {
    return i < kMaxBuiltinParameters && function.parameters[i].shape != Pattern::kAbsent;
  };
  if (has_parameter(count) || (count > 0 && !has_parameter(count - 1))) return;
  const GenericSize size = Deduce(function, arguments);
  // A row of one scalar is not generic, and is there whatever the arguments are.
  ScalarSet remaining =
      function.scalars == rows::kNotGeneric ? function.scalars : function.scalars & scalars;
  for (; remaining != 0; remaining &= remaining - 1) {
    const Scalar scalar = FirstOf(remaining);
    Signature& signature = overloads.emplace_back();
    signature.function = &function;
    signature.result = Instantiate(function.result, scalar, size, types);
    signature.scalar = scalar;
    signature.extra = ExtraAvailability(function.lowering, scalar);
    for (const Pattern pattern : std::span(function.parameters).first(count)) {
      signature.Add(Instantiate(pattern, scalar, size, types), pattern.role, pattern.passing);
    }
  }
}

}  // namespace glslang_ext
