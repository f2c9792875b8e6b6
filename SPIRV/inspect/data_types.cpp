#include "SPIRV/inspect/data_types.h"

#include <algorithm>

#include "SPIRV/analysis/formula_text.h"
#include "glslang-ext/types/narrow_float.h"

namespace glslang_ext::spirv {
namespace {

using Kind = DataType::Kind;

constexpr uint64_t kMaxMembers = 1 << 18;

std::shared_ptr<const DataType> Share(DataType type) {
  if (type.kind != Kind::kStruct) type.size_no_padding = type.size;
  return std::make_shared<const DataType>(std::move(type));
}

// What stands before "vec" or "image" for such a component: "", "i", "f16".
std::string PrefixOf(const DataType& scalar) {
  for (const ScalarRow& row : kScalarRows) {
    if (row.name == scalar.name) return std::string(row.prefix);
  }
  const std::string letter = scalar.name.substr(0, 1);
  return scalar.size == 4 ? letter : letter + std::to_string(scalar.size * 8);
}

std::string NameOfFloat(const Instruction& type) {
  if (type.operands.size() > 1) {
    const ScalarRow* row = FindEncodedFloat(type.operand(0), type.operand(1));
    if (row != nullptr) return std::string(row->name);
  }
  const uint32_t bits = type.operand(0);
  return bits == 32 ? "float" : bits == 64 ? "double" : "float" + std::to_string(bits) + "_t";
}

const char* NameOfShape(spv::Dim dim) {
  switch (dim) {
    case spv::Dim1D: return "1D";
    case spv::Dim3D: return "3D";
    case spv::DimCube: return "Cube";
    case spv::DimRect: return "2DRect";
    case spv::DimBuffer: return "Buffer";
    default: return "2D";
  }
}

}  // namespace

MatrixLayout MatrixLayout::OfMember(const Module& module, spv::Id struct_type, uint32_t member) {
  return {module.Find(struct_type, spv::DecorationMatrixStride, member).value_or(0),
          module.Has(struct_type, spv::DecorationRowMajor, member)};
}

const DataTypes::Described& DataTypes::Describe(spv::Id id, MatrixLayout matrices) {
  if (InnermostElement(module_, id).opcode != spv::OpTypeMatrix) matrices = {};
  const std::tuple key(id, matrices.stride, matrices.is_row_major);
  if (const auto found = described_.find(key); found != described_.end()) return found->second;

  const Instruction& type = module_.Def(id);
  Described described;
  switch (type.opcode) {
    case spv::OpTypeBool:
    case spv::OpTypeFloat:
    case spv::OpTypeInt:
    case spv::OpTypePointer:
    case spv::OpTypeUntypedPointerKHR: described = DescribeScalar(type); break;
    case spv::OpTypeVector:
      described = VectorOf(Describe(type.operand(0), {}), type.operand(1), id);
      break;
    case spv::OpTypeVectorIdEXT:
      described =
          VectorOf(Describe(type.operand(0), {}), ByDefault(values_.Of(type.operand(1))), id);
      break;
    case spv::OpTypeMatrix: described = DescribeMatrix(type, matrices); break;
    case spv::OpTypeArray:
    case spv::OpTypeRuntimeArray: described = DescribeArray(type, matrices); break;
    case spv::OpTypeStruct: described = DescribeStruct(type); break;
    default: described.type = Share({.id = id, .name = NameOfOpaque(type)});
  }
  return described_[key] = std::move(described);
}

DataTypes::Described DataTypes::DescribeScalar(const Instruction& scalar) const {
  DataType type{.id = scalar.result, .size = scalar.operand(0) / 8};
  if (scalar.opcode == spv::OpTypeBool) {
    type = {Kind::kBool, scalar.result, "bool", 4};
  } else if (scalar.opcode == spv::OpTypeFloat) {
    type.kind = Kind::kFloat;
    type.name = NameOfFloat(scalar);
  } else if (scalar.opcode == spv::OpTypeInt) {
    type.kind = scalar.operand(1) ? Kind::kSigned : Kind::kUnsigned;
    type.name = scalar.operand(1) ? "int" : "uint";
    if (type.size != 4) type.name += std::to_string(scalar.operand(0)) + "_t";
  } else {
    // One without members was only declared forward.
    const Instruction& pointee = module_.Def(PointeeOf(scalar));
    const bool points_at_struct = pointee.opcode == spv::OpTypeStruct && !pointee.operands.empty();
    type = {Kind::kPointer, scalar.result,
            (points_at_struct ? names_.Of(PointeeOf(scalar)) : "void") + "*", 8};
  }
  const auto alignment = static_cast<uint32_t>(std::clamp<uint64_t>(type.size, 1, 8));
  return {Share(std::move(type)), alignment, alignment};
}

DataTypes::Described DataTypes::VectorOf(const Described& component, uint32_t length, spv::Id id) {
  const DataType& scalar = *component.type;
  return {Share({.kind = Kind::kVector,
                 .id = id,
                 .name = length >= 2 && length <= 4
                             ? PrefixOf(scalar) + "vec" + std::to_string(length)
                             : "vector<" + scalar.name + ", " + std::to_string(length) + '>',
                 .size = scalar.size * length,
                 .element = component.type,
                 .length = length,
                 .stride = static_cast<uint32_t>(scalar.size)}),
          component.scalar_alignment * (length <= 2 ? std::max(length, 1U) : 4),
          component.scalar_alignment};
}

DataTypes::Described DataTypes::DescribeMatrix(const Instruction& matrix, MatrixLayout layout) {
  const Instruction& column = module_.Def(matrix.operand(0));
  const bool has_vectors = column.opcode == spv::OpTypeVector;
  const Described& component = Describe(has_vectors ? column.operand(0) : column.result, {});
  const uint32_t columns = matrix.operand(1);
  const uint32_t rows = has_vectors ? column.operand(1) : 1;

  Described described = VectorOf(component, layout.is_row_major ? columns : rows, 0);
  const uint32_t length = layout.is_row_major ? rows : columns;
  const uint32_t stride = layout.stride ? layout.stride : described.alignment;
  std::string name = PrefixOf(*component.type) + "mat" + std::to_string(columns);
  if (rows != columns) name += "x" + std::to_string(rows);
  described.type = Share({.kind = Kind::kMatrix,
                          .id = matrix.result,
                          .name = std::move(name),
                          .size = uint64_t{length} * stride,
                          .element = described.type,
                          .length = length,
                          .stride = stride,
                          .is_row_major = layout.is_row_major});
  if (stride % described.alignment != 0) described.alignment = described.scalar_alignment;
  return described;
}

DataTypes::Described DataTypes::DescribeArray(const Instruction& array, MatrixLayout matrices) {
  Described described = Describe(array.operand(0), matrices);
  DataType type{.kind = Kind::kRuntimeArray,
                .id = array.result,
                .element = described.type,
                .stride = ByDefault(values_.StrideOf(array.result))};
  type.size = type.stride;
  std::string brackets = "[]";
  if (const std::optional<Formula> length = values_.LengthOf(array.result)) {
    type.kind = Kind::kArray;
    type.length = ByDefault(*length);
    type.is_length_specializable = !values_.formulas().AsConstant(*length);
    type.size *= type.length;
    brackets.insert(1, ToString(values_.formulas(), *length));
  }
  type.name = type.element->name;
  type.name.insert(type.innermost().name.size(), brackets);

  if (type.stride % described.alignment != 0) described.alignment = described.scalar_alignment;
  described.type = Share(std::move(type));
  return described;
}

DataTypes::Described DataTypes::DescribeStruct(const Instruction& definition) {
  const spv::Id id = definition.result;
  DataType type{.kind = Kind::kStruct, .id = id, .name = names_.Of(id)};
  Described described;
  bool is_scalar_packed = false;
  for (uint32_t i = 0; i < definition.operands.size(); ++i) {
    const Described& member =
        Describe(definition.operands[i], MatrixLayout::OfMember(module_, id, i));
    const uint32_t offset = ByDefault(values_.OffsetOf(id, i));
    type.members.push_back({names_.OfMember(id, i), offset, member.type});
    type.size_no_padding = std::max(type.size_no_padding, offset + member.type->size);
    is_scalar_packed |= offset % member.alignment != 0;
    described.alignment = std::max(described.alignment, member.alignment);
    described.scalar_alignment = std::max(described.scalar_alignment, member.scalar_alignment);
    described.member_count =
        std::min(described.member_count + 1 + member.member_count, kMaxMembers);
  }
  has_too_many_members_ |= described.member_count == kMaxMembers;
  if (is_scalar_packed) described.alignment = described.scalar_alignment;
  const uint64_t alignment = described.alignment;
  type.size = (type.size_no_padding + alignment - 1) / alignment * alignment;
  described.type = Share(std::move(type));
  return described;
}

std::string DataTypes::NameOfOpaque(const Instruction& type) {
  if (type.opcode == spv::OpTypeSampler) return "sampler";
  if (type.opcode == spv::OpTypeAccelerationStructureKHR) return "accelerationStructureEXT";
  const std::optional<ImageDeclaration> image = ImageDeclaration::Of(module_, type.result);
  if (!IsKnownOpcode(type.opcode)) return "spirv_type(id = " + std::to_string(type.opcode) + ")";
  if (!image) return Spell(type.opcode);

  const bool is_combined = type.opcode == spv::OpTypeSampledImage;
  std::string name = PrefixOf(*Of(image->component_type));
  if (image->dim == spv::DimSubpassData) {
    name += "subpassInput";
  } else {
    name += is_combined ? "sampler" : image->is_for_storage ? "image" : "texture";
    name += NameOfShape(image->dim);
  }
  if (image->is_multisampled) name += "MS";
  if (image->is_arrayed) name += "Array";
  if (image->is_depth && is_combined) name += "Shadow";
  return name;
}

uint32_t DataTypes::ByDefault(Formula formula) const {
  return values_.formulas().EvaluateByDefault(formula).value_or(0);
}

}  // namespace glslang_ext::spirv
