#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "Driver/reflection/c_names.h"
#include "SPIRV/inspect/reflection.h"

namespace glslang_ext {

// Writes C structs that lie in memory as a module's data does, with all padding spelled out and
// every offset asserted.
class CStructs {
 public:
  // Names are declared in `file`, and start with `prefix`.
  CStructs(std::string prefix, CScope& file) : prefix_(std::move(prefix)), file_(file) {}

  // Data that is no struct becomes the member `value` of one called `name`.
  void Add(const spirv::DataType& data, const std::string& name);

  const std::string& text() const { return text_; }

 private:
  // A member of this type is declared `base name suffix;`.
  struct CType {
    std::string base;
    std::string suffix;
    uint64_t size = 0;
    uint64_t alignment = 1;
  };

  struct Field {
    std::string name;
    uint64_t offset;
    CType type;
    std::string comment;
  };

  // `room` is the most bytes that it may take.
  CType Translate(const spirv::DataType& type, uint64_t room);
  CType TranslateElement(const spirv::DataType& composite);
  CType TranslateStruct(const spirv::DataType& type, uint64_t size);
  CType WriteStruct(const std::string& name, const std::string& comment,
                    const std::vector<Field>& fields, uint64_t size, CScope& members);
  void WriteRuntimeArray(const std::string& holder, const spirv::DataMember& array);
  void WriteConstant(const std::string& name, uint32_t value);
  void Assert(const std::string& expression, uint64_t value);

  const std::string prefix_;
  CScope& file_;
  std::string text_;
  std::set<std::pair<spv::Id, std::string>> added_;
  std::map<std::pair<spv::Id, uint64_t>, CType> structs_;     // By the type and the size.
  std::map<std::pair<std::string, uint64_t>, CType> padded_;  // By the C type and the size.
};

}  // namespace glslang_ext
