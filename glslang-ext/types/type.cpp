#include "glslang-ext/types/type.h"

#include <string_view>

#include "glslang-ext/types/spirv_form.h"

namespace glslang_ext {
namespace {

std::string Prefixed(const Type& type, std::string_view stem) {
  return std::string(RowOf(type.scalar).prefix).append(stem);
}

std::string ImageName(const Type& type, std::string_view stem) {
  constexpr std::string_view kDimensions[] = {"1D", "2D", "3D", "Cube", "2DRect", "Buffer"};
  std::string name = Prefixed(type, stem);
  if (!type.Is(TypeKind::kSubpassInput))
    name += kDimensions[static_cast<int>(type.image.dimension)];
  if (type.image.is_multisampled) name += "MS";
  if (type.image.is_arrayed) name += "Array";
  if (type.image.is_shadow) name += "Shadow";
  return name;
}

std::string ArrayName(const Type* type) {
  std::string name = ToString(type->Innermost());
  for (; type->IsArray(); type = type->element) {
    name += '[';
    if (type->length.specialized != nullptr) name += "specialized ";
    if (!type->IsUnsizedArray()) name += std::to_string(type->length.value);
    name += ']';
  }
  return name;
}

std::string CooperativeName(const Type& type) {
  const CooperativeShape& shape = *type.cooperative;
  std::string name = "coopmat<" + ToString(type.element);
  for (const Extent extent : {shape.scope, shape.rows, shape.columns, shape.use}) {
    name.append(", ").append(std::to_string(extent.value));
  }
  return name + '>';
}

std::string LongVectorName(const Type& type) {
  const bool is_specialized = type.length.specialized != nullptr;
  return (type.Contains(kCooperativeVectorBit) ? "coopvecNV<" : "vector<") +
         ToString(type.element) + (is_specialized ? ", specialized " : ", ") +
         std::to_string(is_specialized ? type.length.value : type.rows) + '>';
}

std::string TensorName(const Type& type) {
  const TensorShape& shape = *type.tensor;
  std::string parameters = std::to_string(shape.dimensions.value) + ", ";
  if (type.Is(TypeKind::kTensorLayout))
    return "tensorLayoutNV<" + parameters + std::to_string(shape.mode.value) + '>';
  parameters += shape.mode.value != 0 ? "true" : "false";
  for (const Extent place : std::span(shape.permutation).first(shape.dimensions.value))
    parameters.append(", ").append(std::to_string(place.value));
  return "tensorViewNV<" + parameters + '>';
}

std::string SpirvName(const SpirvForm& form) {
  std::string name = "spirv_type(";
  if (form.set) name.append("set = \"").append(form.set.text()).append("\", ");
  name += "id = " + std::to_string(form.number);
  for (const SpirvOperand& operand : form.operands) {
    name += ", ";
    if (operand.text) {
      name.append("\"").append(operand.text.text()).append("\"");
    } else if (operand.type != nullptr) {
      name += ToString(operand.type);
    } else {
      name += operand.value != nullptr ? "spirv_id ..." : std::to_string(operand.word);
    }
  }
  return name + ')';
}

}  // namespace

uint32_t Type::PartCount() const {
  switch (kind) {
    case TypeKind::kStruct: return members.size();
    case TypeKind::kArray: return length.value;
    case TypeKind::kMatrix: return columns;
    default: return rows;
  }
}

std::string ToString(const Type* type) {
  const auto digit = [](uint16_t count) { return static_cast<char>('0' + count); };
  switch (type->kind) {
    case TypeKind::kError: return "<error>";
    case TypeKind::kVoid: return "void";
    case TypeKind::kString: return "string";
    case TypeKind::kFunction: return "function";
    case TypeKind::kScalar: return std::string(RowOf(type->scalar).name);
    case TypeKind::kVector:
      return type->IsLongVector() ? LongVectorName(*type)
                                  : Prefixed(*type, "vec") + digit(type->rows);
    case TypeKind::kMatrix: {
      const std::string name = Prefixed(*type, "mat") + digit(type->columns);
      return type->rows == type->columns ? name : name + 'x' + digit(type->rows);
    }
    case TypeKind::kCooperativeMatrix: return CooperativeName(*type);
    case TypeKind::kSpirv: return SpirvName(*type->spirv);
    case TypeKind::kTensorLayout:
    case TypeKind::kTensorView: return TensorName(*type);
    case TypeKind::kArray: return ArrayName(type);
    case TypeKind::kStruct:
    case TypeKind::kReference:
    case TypeKind::kBuffer: return std::string(type->name ? type->name.text() : "<unnamed>");
    case TypeKind::kTexture: return ImageName(*type, "texture");
    case TypeKind::kSampler: return type->image.is_shadow ? "samplerShadow" : "sampler";
    case TypeKind::kCombinedSampler: return ImageName(*type, "sampler");
    case TypeKind::kStorageImage: return ImageName(*type, "image");
    case TypeKind::kSubpassInput: return ImageName(*type, "subpassInput");
    case TypeKind::kAccelerationStructure: return "accelerationStructureEXT";
    case TypeKind::kAttachment: return Prefixed(*type, "attachmentEXT");
    case TypeKind::kHitObject: return "hitObjectEXT";
    case TypeKind::kNvHitObject: return "hitObjectNV";
    case TypeKind::kRayQuery: return "rayQueryEXT";
  }
  return {};
}

}  // namespace glslang_ext
