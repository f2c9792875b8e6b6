#include "SPIRV/emit/emitter.h"

// GLSL 4.60, section 5.4.
namespace glslang_ext::spirv {
namespace {

Id Compose(Emitter& e, const Type* type, Words parts) {
  RequireArithmetic(e, type);
  return type->IsScalar() ? parts[0] : e.Op(spv::OpCompositeConstruct, TypeId(e, type), parts);
}

void AppendScalars(Emitter& e, Operand operand, size_t wanted, WordList& scalars) {
  if (operand.type->IsScalar()) return scalars.push_back(operand.id);
  for (uint32_t i = 0; i < operand.type->PartCount() && scalars.size() < wanted; ++i) {
    AppendScalars(e, {operand.type->element, Extract(e, operand, i)}, wanted, scalars);
  }
}

// What a scalar or a matrix does not give comes from the identity matrix.
WordList MatrixScalars(Emitter& e, const Type* type, Operand source) {
  const Type* scalar = type->element->element;
  WordList scalars;
  for (uint32_t column = 0; column < type->columns; ++column) {
    const size_t start = scalars.size();
    if (source.type->IsMatrix() && column < source.type->columns) {
      AppendScalars(e, {source.type->element, Extract(e, source, column)}, start + type->rows,
                    scalars);
    }
    for (size_t row = scalars.size() - start; row < type->rows; ++row) {
      const bool is_given = row == column && source.type->IsScalar();
      scalars.push_back(is_given
                            ? source.id
                            : SplatId(e, scalar, Value::Real(type->scalar, row == column ? 1 : 0)));
    }
  }
  return scalars;
}

// Whether OpCompositeConstruct takes the operands as they are.
bool FitsDirectly(const Emitter& e, const Expr* expr) {
  const Type* type = expr->type;
  if (!type->IsBasic()) return true;
  if (type->length.specialized != nullptr) return expr->operands.size() > 1;
  uint64_t given = 0;
  for (const Expr* operand : expr->operands) {
    // A vector may be made of shorter vectors, but not as a constant.
    const bool is_run = type->IsVector() && operand->type->IsVector() && !e.is_specializing &&
                        expr->operands.size() > 1 && !type->Contains(kCooperativeVectorBit) &&
                        !operand->type->IsLongVector();
    if (operand->type != type->element && !is_run) return false;
    given += operand->type->flat_size;
  }
  return given == type->flat_size;
}

}  // namespace

Id EmitConstruction(Emitter& e, const Expr* expr) {
  const Type* type = expr->type;
  const Type* first = expr->operands[0]->type;
  const bool is_single = expr->operands.size() == 1;
  if (is_single && first == type)
    return expr->operands[0]->IsAccess() ? EmitCopiedValue(e, expr->operands[0])
                                         : EmitValue(e, expr->operands[0]);
  WordList values;
  for (const Expr* operand : expr->operands) values.push_back(EmitValue(e, operand));
  if (FitsDirectly(e, expr)) return Compose(e, type, values);
  if (is_single && type->IsVector() && first->IsScalar()) return Widen(e, {first, values[0]}, type);
  // Between a cooperative vector and another.
  if (is_single && type->IsLongVector() && first->IsLongVector() && type->rows == first->rows &&
      !e.is_specializing) {
    const Id type_id = TypeId(e, type);
    return type_id == TypeId(e, first) ? values[0] : e.Op(spv::OpBitcast, type_id, values);
  }
  if (is_single && type->IsVector() && first->IsVector() && !type->IsLongVector() &&
      !first->IsLongVector()) {
    Place leading = Place::OfValue(first, values[0]);
    leading.swizzle = {static_cast<uint8_t>(type->rows), {0, 1, 2, 3}};
    return Load(e, leading);
  }

  WordList scalars;
  if (is_single && type->IsMatrix() && !first->IsVector())
    scalars = MatrixScalars(e, type, {first, values[0]});
  for (size_t i = 0; i < values.size() && scalars.size() < type->flat_size; ++i)
    AppendScalars(e, {expr->operands[i]->type, values[i]}, type->flat_size, scalars);
  if (!type->IsMatrix()) return Compose(e, type, scalars);
  std::vector<Id> columns(type->columns);
  for (size_t i = 0; i < columns.size(); ++i)
    columns[i] =
        Compose(e, type->element, std::span<const Id>(scalars).subspan(i * type->rows, type->rows));
  return Compose(e, type, columns);
}

}  // namespace glslang_ext::spirv
