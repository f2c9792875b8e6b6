#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "Driver/reflection/c_file.h"
#include "SPIRV/inspect/reflection.h"

namespace glslang_ext {

// Writes C structs that lie in memory as a module's data does, with all padding spelled out and
// every offset asserted.
class CStructs {
 public:
  // Names are declared in `file`, and start with `prefix`.
  CStructs(std::string prefix, CFile& file) : prefix_(std::move(prefix)), file_(file) {}

  // Data that is no struct becomes the member `value` of one called `name`.
  void Add(const spirv::DataType& data, const std::string& name);
  // Leaves out a single value in a heap.
  void AddDataOf(const spirv::Resource& resource);

 private:
  // A member of this type is declared `base name suffix;`.
  struct CType {
    std::string base;
    std::string suffix;
    uint64_t size = 0;
    uint64_t alignment = 1;
    size_t part = 0;  // Of a struct, in the file.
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
  CType WriteStruct(size_t part, const std::string& name, const std::string& comment,
                    const std::vector<Field>& fields, uint64_t size, CScope& members);
  void WriteRuntimeArray(size_t part, const std::string& holder, const spirv::DataMember& array);
  void WriteConstant(size_t part, const std::string& name, uint32_t value);
  void Assert(size_t part, const std::string& expression, uint64_t value);

  const std::string prefix_;
  CFile& file_;
  std::set<std::pair<spv::Id, std::string>> added_;
  std::map<std::pair<spv::Id, uint64_t>, CType> structs_;     // By the type and the size.
  std::map<std::pair<std::string, uint64_t>, CType> padded_;  // By the C type and the size.
};

}  // namespace glslang_ext
