#include "Driver/reflection/c_structs.h"

#include <algorithm>

namespace glslang_ext {
namespace {

using spirv::DataMember;
using spirv::DataType;
using Kind = DataType::Kind;

// No buffer is larger, and a C compiler may refuse a type that is.
constexpr uint64_t kMaxSize = UINT32_MAX;

std::string Brackets(uint64_t length) { return "[" + std::to_string(length) + "]"; }

// Empty if C has none of that size. Floats that C lacks are left as their bits.
std::string NameOfScalar(const DataType& scalar) {
  if (scalar.size != 1 && scalar.size != 2 && scalar.size != 4 && scalar.size != 8) return "";
  if (scalar.kind == Kind::kFloat && scalar.size >= 4) return scalar.size == 4 ? "float" : "double";
  return (scalar.kind == Kind::kSigned ? "int" : "uint") + std::to_string(scalar.size * 8) + "_t";
}

std::string CommentOn(const DataType& type) {
  std::string comment = type.name;
  if (type.innermost().is_row_major) comment += ", row by row";
  if (type.is_length_specializable) comment += ", at its default length";
  return comment;
}

}  // namespace

void CStructs::Add(const DataType& data, const std::string& name) {
  const bool is_struct = data.kind == Kind::kStruct;
  if (!added_.emplace(data.id, is_struct ? "" : name).second) return;

  DataType whole = data;
  if (!is_struct) {
    whole = {.kind = Kind::kStruct, .name = name, .size = data.size};
    whole.members = {{"value", 0, std::make_shared<const DataType>(data)}};
  }
  const std::optional<DataMember> array = FindRuntimeArray(whole);
  // The array then starts right after the struct.
  const uint64_t size = array ? array->offset : whole.size;
  const CType type = TranslateStruct(whole, size);
  if (!array) return;
  if (type.size != 0) return WriteRuntimeArray(type.part, type.base, *array);
  WriteRuntimeArray(file_.BeginPart(whole.name), prefix_ + whole.name, *array);
}

void CStructs::AddDataOf(const spirv::Resource& resource) {
  if (!resource.data) return;
  if (resource.kind != spirv::ResourceKind::kData || resource.data->kind == Kind::kStruct)
    Add(*resource.data, resource.name);
}

// Has no size if C cannot express it.
CStructs::CType CStructs::Translate(const DataType& type, uint64_t room) {
  if (type.kind == Kind::kStruct) return TranslateStruct(type, std::min(type.size, room));
  if (type.kind == Kind::kOpaque || type.size == 0 || type.size > std::min(room, kMaxSize))
    return {};
  if (!type.element) {
    const std::string name = NameOfScalar(type);
    return name.empty() ? CType{} : CType{name, "", type.size, type.size};
  }
  CType array = TranslateElement(type);
  array.suffix.insert(0, Brackets(type.length));
  array.size *= type.length;
  return array;
}

// A type whose size is the composite's stride.
CStructs::CType CStructs::TranslateElement(const DataType& composite) {
  const DataType& element = *composite.element;
  const uint64_t stride = composite.stride;
  if (element.kind == Kind::kStruct) return TranslateStruct(element, stride);
  CType type = Translate(element, stride);
  if (type.size == 0 || type.size == stride) return type;

  if (composite.kind == Kind::kMatrix && stride % type.alignment == 0) {
    return {type.base, Brackets(stride / type.alignment), stride, type.alignment};
  }
  CType& padded = padded_[{type.base + type.suffix, stride}];
  if (padded.size == 0) {
    CScope members(prefix_);
    const std::string name = prefix_ + element.name + "_in_" + std::to_string(stride);
    padded = WriteStruct(file_.BeginPart(""), name, "An array element with its padding.",
                         {{members.Declare("value"), 0, type}}, stride, members);
  }
  return padded;
}

CStructs::CType CStructs::TranslateStruct(const DataType& type, uint64_t size) {
  if (size == 0 || size > kMaxSize) return {};
  const auto known = structs_.find({type.id, size});
  if (type.id != 0 && known != structs_.end()) return known->second;

  std::vector<DataMember> members = type.members;
  std::erase_if(members, [&](const DataMember& member) { return member.offset >= size; });
  std::stable_sort(members.begin(), members.end(),
                   [](const DataMember& a, const DataMember& b) { return a.offset < b.offset; });
  CScope scope(prefix_);
  std::vector<Field> fields;
  for (size_t i = 0; i < members.size(); ++i) {
    const DataType& member = *members[i].type;
    const uint64_t room =
        (i + 1 < members.size() ? members[i + 1].offset : size) - members[i].offset;
    if (room == 0 || member.kind == Kind::kRuntimeArray) continue;
    Field field{scope.Declare(members[i].name), members[i].offset, Translate(member, room),
                CommentOn(member)};
    if (field.type.size == 0) {
      field.type = {"uint8_t", Brackets(room), room};
      field.comment += ", as bytes";
    }
    fields.push_back(std::move(field));
  }
  return structs_[{type.id, size}] =
             WriteStruct(file_.BeginPart(type.name), prefix_ + type.name, "", fields, size, scope);
}

CStructs::CType CStructs::WriteStruct(size_t part, const std::string& name,
                                      const std::string& comment, const std::vector<Field>& fields,
                                      uint64_t size, CScope& members) {
  CType type{.base = file_.Declare(part, name), .size = size, .part = part};
  std::string body;
  uint64_t end = 0;
  const auto pad_to = [&](uint64_t offset) {
    if (offset == end) return;
    body += "  uint8_t " + members.Declare("padding") + Brackets(offset - end) + ";\n";
  };
  bool is_packed = false;
  for (const Field& field : fields) {
    pad_to(field.offset);
    body += "  " + field.type.base + " " + field.name + field.type.suffix + ";";
    body += field.comment.empty() ? "\n" : "  // " + CCommentText(field.comment) + '\n';
    end = field.offset + field.type.size;
    is_packed |= field.offset % field.type.alignment != 0;
    type.alignment = std::max(type.alignment, field.type.alignment);
  }
  pad_to(size);
  is_packed |= size % type.alignment != 0;
  if (is_packed) type.alignment = 1;

  file_.Write(part, comment.empty() ? "\n" : "\n// " + comment + '\n');
  if (is_packed) file_.Write(part, "#pragma pack(push, 1)\n");
  file_.Write(part, "typedef struct " + type.base + " {\n" + body + "} " + type.base + ";\n");
  if (is_packed) file_.Write(part, "#pragma pack(pop)\n");
  for (const Field& field : fields) {
    Assert(part, "offsetof(" + type.base + ", " + field.name + ")", field.offset);
  }
  Assert(part, "sizeof(" + type.base + ")", size);
  return type;
}

// C++ has no flexible array members.
void CStructs::WriteRuntimeArray(size_t part, const std::string& holder, const DataMember& array) {
  const CType element = TranslateElement(*array.type);
  const std::string name = holder + "_" + array.name;
  file_.Write(part, "\n// The runtime array " +
                        CCommentText(array.name + ": " + CommentOn(*array.type)) + '\n');
  WriteConstant(part, name + "_offset", array.offset);
  WriteConstant(part, name + "_stride", array.type->stride);
  if (element.size == 0) return;
  const std::string alias = file_.Declare(part, name + "_element");
  file_.Write(part, "typedef " + element.base + " " + alias + element.suffix + ";\n");
  Assert(part, "sizeof(" + alias + ")", array.type->stride);
}

// In C only an enumerator is a constant expression, and it has to fit an int.
void CStructs::WriteConstant(size_t part, const std::string& name, uint32_t value) {
  const std::string definition = file_.Declare(part, name) + " = " + std::to_string(value);
  file_.Write(part, value <= INT32_MAX ? "enum { " + definition + " };\n"
                                       : "static const uint32_t " + definition + "u;\n");
}

void CStructs::Assert(size_t part, const std::string& expression, uint64_t value) {
  file_.Write(part, "GLSLANG_EXT_ASSERT(" + expression + " == " + std::to_string(value) + ");\n");
}

}  // namespace glslang_ext
