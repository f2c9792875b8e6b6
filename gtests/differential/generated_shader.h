#pragma once

#include <string>
#include <vector>

#include "glslang-ext/api/target.h"
#include "gtests/differential/expressions.h"
#include "gtests/support/compute_job.h"

namespace glslang_ext::test {

// What a shader may bind. With HEAP defined it reaches some of them through the heaps instead.
constexpr int kResultsBinding = 0;
constexpr int kNoiseBinding = 1;
constexpr int kFirstFreeBinding = 2;
constexpr int kDataBlocks = 2;  // For compute shaders, which then have a 4 by 4 r32ui image.

// Each result is four words for each of up to this many invocations.
constexpr int kLanes = 8;

enum class Comparison : uint8_t { kBits, kExactFloats, kNearFloats, kNearHalves };

// Every literal operand is written K(literal). With UNFOLDED defined that is no constant, and nor
// is a specialization constant.
struct GeneratedShader {
  std::string body;  // What follows `#version`.
  Stage stage;
  std::vector<Comparison> results;
  std::vector<Bytes> specializations;  // By constant id.
  bool is_uniform_block[kDataBlocks] = {};
  int texture_kind = 0;  // Of the one that a fragment shader samples.
};

// One invocation, with statements, calls and buffers of every layout.
GeneratedShader GenerateProgram(Dice& dice);
// One invocation, with what strains an optimiser: early exits from nested loops and switches,
// aliasing arguments, partial stores and extreme integers. Only our own modules must agree on it.
GeneratedShader GenerateFlowShader(Dice& dice);
// A workgroup that uses subgroup, atomic and image functions.
GeneratedShader GenerateGroupShader(Dice& dice);
// A fragment shader that samples one of the textures of texture_kinds.h.
GeneratedShader GenerateTextureShader(Dice& dice);

// The parts that all generators write in the same way.
class ShaderWriter {
 public:
  ShaderWriter(Dice& dice, Stage stage) : expressions(dice), shader_{.stage = stage} {}

  void Line(const std::string& text);
  // Writes a statement that stores a scalar, a vector or a matrix as a result.
  void Put(const Expression& value, bool is_exact = true);
  // Declares `name` as a resource, by a declaration in which `$0` is the name, `$1` its place in
  // the layout, and `$2` an array suffix.
  void DeclareResource(const std::string& name, int binding, const std::string& declaration,
                       bool may_be_in_heap);
  void Require(const std::string& extension);
  GeneratedShader Finish();

  ExpressionWriter expressions;

 private:
  GeneratedShader shader_;
  std::string extensions_;
  std::string lines_;
  int indent_ = 0;
};

}  // namespace glslang_ext::test
