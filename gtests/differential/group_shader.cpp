#include "gtests/differential/generated_shader.h"
#include "gtests/differential/text.h"

namespace glslang_ext::test {
namespace {

using std::to_string;

constexpr const char* kExtensions[] = {"KHR_shader_subgroup_vote",
                                       "KHR_shader_subgroup_arithmetic",
                                       "KHR_shader_subgroup_ballot",
                                       "KHR_shader_subgroup_shuffle",
                                       "KHR_shader_subgroup_shuffle_relative",
                                       "KHR_shader_subgroup_clustered",
                                       "KHR_shader_subgroup_quad",
                                       "KHR_shader_subgroup_rotate",
                                       "EXT_shader_subgroup_extended_types_int8",
                                       "EXT_shader_subgroup_extended_types_int16",
                                       "EXT_shader_subgroup_extended_types_int64",
                                       "EXT_shader_subgroup_extended_types_float16",
                                       "EXT_shader_atomic_int64",
                                       "EXT_shader_atomic_float"};

// So that operands differ between invocations.
void DeclareLaneVariables(ShaderWriter& out) {
  out.Line("ivec4 own = noise[0] * int(lane * 0x3779B1u + 1u) + noise[1];");
  for (int number = 0; number < 4; ++number) {
    const VariableRef variable{{"v" + to_string(number), {out.expressions.BasicType().scalar, 4}}};
    const char* pattern = "$0 $1 = $0(own >> $2 * 3);";
    if (variable.type.IsOf(kFloats)) pattern = "$0 $1 = $0(own << $2 >> 29);";
    if (variable.type.scalar == GlslScalar::kBool) pattern = "$0 $1 = $0(own & 64 << $2);";
    out.Line(Fill(pattern, {variable.type.Name(), variable.text, to_string(number)}));
    out.expressions.variables.push_back(variable);
  }
}

// A call of `prefix` and an operation. Unless the invocation has `target` to itself, the operation
// is one whose order does not matter.
Expression AtomicCall(const char* prefix, const Expression& target, bool is_contended,
                      ShaderWriter& out, Dice& dice) {
  std::vector<std::string> patterns = {"$0Add($1, $2)"};
  if (target.type.IsOf(kIntegers)) {
    for (const std::string& name : Split("Min Max And Or Xor")) {
      patterns.push_back("$0" + name + "($1, $2)");
    }
    if (!is_contended) patterns.emplace_back("$0CompSwap($1, $3(lane), $2)");
  }
  if (!is_contended) patterns.emplace_back("$0Exchange($1, $2)");
  return {Fill(dice.Pick(patterns),
               {prefix, target.text, out.expressions.Tame(target.type, 1), target.type.Name()}),
          target.type};
}

void UseAtomics(const GlslType& type, ShaderWriter& out, Dice& dice) {
  const std::string cells = dice.Pick({"cells", "block.cells"});
  out.Line(Fill("$0[lane] = $1(lane & 5u);", {cells, type.Name()}));
  out.Put(AtomicCall("atomic", {cells + "[lane]", type}, /*is_contended=*/false, out, dice));
  out.Line(dice.Pick({"memoryBarrier(); barrier();", "groupMemoryBarrier(); barrier();",
                      "memoryBarrierShared(); memoryBarrierBuffer(); barrier();"}));
  out.Line(AtomicCall("atomic", {cells + "[2]", type}, /*is_contended=*/true, out, dice).text +
           ';');
  out.Line("memoryBarrier(); barrier();");
  out.Put({cells + "[lane ^ 3u]", type});
}

void UseImage(ShaderWriter& out, Dice& dice) {
  const GlslType texel{GlslScalar::kUint, 4};
  out.Line("ivec2 at = ivec2(lane & 3u, lane >> 2);");
  out.Line(Fill("imageStore(image, at, $0 & 7u);", {out.expressions.Tame(texel, 1)}));
  out.Put(AtomicCall("imageAtomic", {"image, at", texel.Element()}, false, out, dice));
  out.Line("memoryBarrierImage(); barrier();");
  out.Put({"imageLoad(image, imageSize(image) - 1 - at.yx)", texel});
}

}  // namespace

GeneratedShader GenerateGroupShader(Dice& dice) {
  ShaderWriter out(dice, Stage::kCompute);
  for (const char* extension : kExtensions) out.Require(extension);
  const GlslType cell{dice.Pick({GlslScalar::kInt, GlslScalar::kUint, GlslScalar::kInt64,
                                 GlslScalar::kUint64, GlslScalar::kFloat})};
  const std::string cells = Fill("$0 cells[$1];", {cell.Name(), to_string(kLanes)});
  out.Line(Fill("layout(local_size_x = $0) in;", {to_string(kLanes)}));
  out.Line("shared " + cells);
  out.DeclareResource("block", kFirstFreeBinding,
                      "layout($1) coherent buffer Block { " + cells + " } $0$2;", dice.Percent(50));
  out.DeclareResource("image", kFirstFreeBinding + kDataBlocks,
                      "layout($1, r32ui) coherent uniform uimage2D $0$2;", dice.Percent(50));
  out.Line("void main() {");
  out.Line("lane = gl_LocalInvocationIndex;");
  DeclareLaneVariables(out);
  for (int count = 0; count < 3; ++count) out.Put(out.expressions.Apply(SubgroupOperations()));
  if (dice.Percent(60)) {
    UseAtomics(cell, out, dice);
  } else {
    UseImage(out, dice);
  }
  out.Line("}");
  return out.Finish();
}

}  // namespace glslang_ext::test
