#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "SPIRV/emit/emit.h"
#include "SPIRV/module/builder.h"

namespace glslang_ext::spirv {

struct Emitter;

// Ties the module to its source, as OpLine or as NonSemantic.Shader.DebugInfo.100. The emitter has
// one only when it is asked for either.
class DebugWriter {
 public:
  explicit DebugWriter(Emitter& e);

  // Whether variables and scopes are described, and not only lines.
  bool has_variables() const { return import_ != 0; }

  // The instructions that follow come from here.
  void MoveTo(Span span);
  // Once its parameters are declared.
  void BeginFunction(const Function& function, Id id);
  void BeginScope(Span span);
  void EndScope();
  void DescribeGlobal(const Variable& variable, Id id);
  // `position` counts a function's parameters from 1, and is 0 for a local.
  void DescribeLocal(const Variable& variable, Id pointer, uint32_t position);

 private:
  struct Position {
    Id source = 0;
    uint32_t line = 0;
    uint32_t column = 0;
  };

  Id Global(uint32_t instruction, Words operands = {});
  void InFunction(uint32_t instruction, Words operands);
  Id Text(std::string_view text);
  Id SourceOf(const SourceFile& file, std::string_view name);
  Position PositionOf(Span span);
  Id TypeOf(const Type* type);
  Id DescribeType(const Type* type);
  Id DescribeStruct(const Type* type);
  void WritePosition();
  void WriteScope();

  Emitter& e_;
  Id import_ = 0;
  Id unit_ = 0;
  Position position_;
  std::vector<Id> scopes_;
  std::unordered_map<std::string, Id> texts_;
  std::unordered_map<std::string_view, Id> sources_;  // By name.
  std::unordered_map<const Type*, Id> types_;
  uint32_t reference_depth_ = 0;
};

}  // namespace glslang_ext::spirv
