#include "gtests/differential/generated_shader.h"

#include "gtests/differential/text.h"

namespace glslang_ext::test {
namespace {

using std::to_string;

constexpr std::string_view kPrologue = R"(#ifdef HEAP
#extension GL_EXT_descriptor_heap : require
#endif
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_integer_dot_product : require
$0layout(binding = $1) writeonly buffer Results { uvec4 results[]; };
layout(binding = $2) uniform Noise { ivec4 noise[2]; };
#define WRAP(T, x) (mod(floor((x) * T(2)), T(16)) * T(0.5) - T(4))
#ifdef UNFOLDED
bool always = true;
#define K(x) (always ? (x) : (x))
#define SPECIAL(id, declared, unused, given) declared = given
#else
#define K(x) (x)
#define SPECIAL(id, declared, unused, given) layout(constant_id = id) const declared = unused
#endif
uint lane = 0;
vec4 spare_f[2] = {vec4(0), vec4(0)};
ivec4 spare_i[2] = {ivec4(0), ivec4(0)};
uvec4 spare_u[2] = {uvec4(0), uvec4(0)};
)";

}  // namespace

void ShaderWriter::Line(const std::string& text) {
  if (text.starts_with('}')) --indent_;
  lines_ += std::string(2 * static_cast<size_t>(indent_), ' ') + text + '\n';
  if (text.ends_with('{')) ++indent_;
}

void ShaderWriter::Put(const Expression& value, bool is_exact) {
  const GlslType& type = value.type;
  if (type.is_matrix()) {
    const std::string name = "whole" + to_string(shader_.results.size());
    Line(Fill("$0 $1 = $2;", {type.Name(), name, value.text}));
    for (int column = 0; column < type.columns; ++column) {
      Put({Fill("$0[$1]", {name, to_string(column)}), type.Element()}, is_exact);
    }
    return;
  }
  Comparison comparison = Comparison::kBits;
  const char* words = "uvec4($0$1)";
  if (type.IsOf(kFloats)) {
    words = "floatBitsToUint(vec4($0$1))";
    comparison = type.Bits() == 16 ? Comparison::kNearHalves : Comparison::kNearFloats;
    if (is_exact) comparison = Comparison::kExactFloats;
  } else if (type.Bits() == 64) {
    words = "uvec4(u64vec4($0$1) * 0x100000003ul >> 32)";  // Both halves count.
  }
  const char* padding = type.rows == 4 ? "" : ", ivec3(0)";
  Line(Fill("results[$0 + lane] = $1;",
            {to_string(shader_.results.size() * kLanes), Fill(words, {value.text, padding})}));
  shader_.results.push_back(comparison);
}

void ShaderWriter::DeclareResource(const std::string& name, int binding,
                                   const std::string& declaration, bool may_be_in_heap) {
  if (may_be_in_heap) {
    const uint32_t stride = ComputeJob::Binding(1) - ComputeJob::Binding(0);
    Line("#ifdef HEAP");
    Line(Fill(declaration,
              {"heap_" + name, "descriptor_heap, descriptor_stride = " + to_string(stride), "[]"}));
    Line(Fill("#define $0 heap_$0[$1]", {name, to_string(ComputeJob::Binding(binding) / stride)}));
    Line("#else");
  }
  Line(Fill(declaration, {name, "binding = " + to_string(binding), ""}));
  if (may_be_in_heap) Line("#endif");
}

void ShaderWriter::Require(const std::string& extension) {
  extensions_ += "#extension GL_" + extension + " : require\n";
}

GeneratedShader ShaderWriter::Finish() {
  shader_.body =
      Fill(kPrologue, {extensions_, to_string(kResultsBinding), to_string(kNoiseBinding)}) +
      expressions.Helpers() + lines_;
  return shader_;
}

}  // namespace glslang_ext::test
