#pragma once

#include <map>
#include <memory>
#include <tuple>

#include "SPIRV/analysis/names.h"
#include "SPIRV/analysis/values.h"
#include "SPIRV/inspect/reflection.h"

namespace glslang_ext::spirv {

// What a struct says about the matrices in one of its members.
struct MatrixLayout {
  static MatrixLayout OfMember(const Module& module, spv::Id struct_type, uint32_t member);

  uint32_t stride = 0;
  bool is_row_major = false;
};

// Works out the names and sizes of a module's types.
class DataTypes {
 public:
  DataTypes(const Module& module, const Names& names, Values& values)
      : module_(module), names_(names), values_(values) {}

  std::shared_ptr<const DataType> Of(spv::Id type, MatrixLayout matrices = {}) {
    return Describe(type, matrices).type;
  }

  uint32_t ScalarAlignmentOf(spv::Id type) { return Describe(type, {}).scalar_alignment; }

  // A few dozen structs that each hold the next twice have billions of members between them.
  bool has_too_many_members() const { return has_too_many_members_; }

 private:
  struct Described {
    std::shared_ptr<const DataType> type;
    uint32_t alignment = 1;  // As under std430, or scalar if the offsets show it.
    uint32_t scalar_alignment = 1;
    uint64_t member_count = 0;  // At any depth.
  };

  const Described& Describe(spv::Id id, MatrixLayout matrices);
  Described DescribeScalar(const Instruction& scalar) const;
  Described DescribeMatrix(const Instruction& matrix, MatrixLayout layout);
  Described DescribeArray(const Instruction& array, MatrixLayout matrices);
  Described DescribeStruct(const Instruction& definition);
  static Described VectorOf(const Described& component, uint32_t length, spv::Id id);
  std::string NameOfOpaque(const Instruction& type);
  uint32_t ByDefault(Formula formula) const;

  const Module& module_;
  const Names& names_;
  Values& values_;
  std::map<std::tuple<spv::Id, uint32_t, bool>, Described> described_;
  bool has_too_many_members_ = false;
};

}  // namespace glslang_ext::spirv
