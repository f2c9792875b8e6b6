#pragma once

#include <algorithm>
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

  // The instructions that follow come from this offset in the sources. Gives the one before.
  uint32_t MoveTo(uint32_t offset);
  void MoveToEnd(Span span) { MoveTo(std::max(span.begin + 1, span.end) - 1); }
  // Once its parameters are declared.
  void BeginFunction(const Function& function, Id id);
  void BeginScope(Span span);
  // What follows, such as the jump out of it, comes from its closing brace.
  void EndScope(Span span);
  void DescribeGlobal(const Variable& variable, Id id);
  // `position` counts a function's parameters from 1, and is 0 for a local.
  void DescribeLocal(const Variable& variable, Id pointer, uint32_t position);
  // `variable` is a constant. A global one is described last, when the capabilities are known.
  void DescribeLocalConstant(const Variable& variable);
  void DescribeGlobalConstants();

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
  void RecordMacros();
  Id LocalVariable(const Variable& variable, uint32_t position);
  Id ValueOfConstant(const Variable& variable);
  Id TypeOf(const Type* type);
  Id DescribeType(const Type* type);
  Id DescribeStruct(const Type* type);
  void CatchUp();

  Emitter& e_;
  Id import_ = 0;
  Id unit_ = 0;
  uint32_t offset_ = 0;
  std::vector<Id> scopes_;
  // What the module says so far. A scope and a line last only to the end of their block.
  struct {
    Id block = 0;
    Id scope = 0;
    Position position;
  } written_;
  std::unordered_map<std::string, Id> texts_;
  std::unordered_map<std::string_view, Id> sources_;  // By name.
  std::unordered_map<const Type*, Id> types_;
  uint32_t reference_depth_ = 0;
};

}  // namespace glslang_ext::spirv
