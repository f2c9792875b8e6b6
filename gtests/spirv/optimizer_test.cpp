// What the optimiser must and must not do to a module. That it changes no result is the subject of
// differential/optimized_shader_test.cpp.

#include <gmock/gmock.h>

#include "glslang-ext/api/compile.h"
#include "glslang-ext/api/module.h"
#include "gtests/support/small_stack.h"
#include "gtests/support/text.h"

namespace glslang_ext::test {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

size_t Count(const std::string& text, const std::string& part) {
  size_t count = 0;
  for (size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += part.size()) ++count;
  return count;
}

// `pattern` for each number below `count`, which takes the place of `@`; `^` is the next number.
std::string Numbered(std::string_view pattern, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    for (const char c : pattern)
      text += c == '@' || c == '^' ? std::to_string(c == '@' ? i : i + 1) : std::string(1, c);
  }
  return text;
}

class OptimizerTest : public ::testing::Test {
 protected:
  OptimizerTest() {
    options_.target = VulkanTarget(3);
    options_.front_end = FrontEnd::kNative;
    options_.optimization = Optimization::kPerformance;
    options_.validate = true;
  }

  std::vector<uint32_t> ModuleOf(const std::string& body) const {
    const std::string prologue = R"(#version 460
        #extension GL_EXT_control_flow_attributes : require
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        #extension GL_KHR_shader_subgroup_arithmetic : require
        layout(binding = 0) buffer Data { int i[8]; float f[8]; int64_t wide; };
        )";
    CompileResult result;
    RunOnSmallStack([&] { result = Compile({"shader", prologue + body, stage_}, options_); });
    EXPECT_EQ(result.outcome, Outcome::kSuccess) << result.diagnostics;
    return result.module;
  }

  std::string Assembly(const std::string& body) const { return *Disassemble(ModuleOf(body)); }
  std::string Main(const std::string& statements) const {
    return Assembly("void main() {" + statements + "}");
  }

  CompileOptions options_;
  Stage stage_ = Stage::kCompute;
};

TEST_F(OptimizerTest, LeavesNoCallVariableOrDeadBranch) {
  const std::string text = Assembly(R"(
      struct Pair { int a, b[2]; };
      int total = 1;
      int Pick(Pair p, bool first) { if (first) return p.a; return p.b[1]; }
      void main() {
        Pair p;
        p.a = 2;
        p.b[1] = 20;
        total += Pick(p, true) + Pick(p, false);
        i[0] = total;
      })");
  EXPECT_THAT(text, Not(ContainsRegex("OpFunctionCall|Function\n|Private|OpBranch")));
  EXPECT_THAT(text, ContainsRegex("OpStore %[0-9]+ %int_23"));
}

TEST_F(OptimizerTest, KeepsTheCallOfAFunctionThatSaysSo) {
  const std::string text = Assembly(R"(#extension GL_EXT_function_control_attributes : require
      [[noinline]] int Kept(int n) { return n * 3; }
      [[inline]] int Gone(int n) { return n * 5; }
      void main() { i[0] = Kept(i[1]) + Gone(i[2]); })");
  EXPECT_EQ(Count(text, "OpFunctionCall"), 1);
  EXPECT_THAT(text, HasSubstr("DontInline"));
}

TEST_F(OptimizerTest, AGatherAtAnImplicitLevelIsADerivative) {
  stage_ = Stage::kFragment;
  const std::string body = R"(layout(binding = 1) uniform sampler2D map;
      void main() {
        f[0] = textureGather(map, gl_FragCoord.xy).x;
        if (i[0] > 0) f[1] = textureGather(map, gl_FragCoord.xy).y;
      })";
  EXPECT_EQ(Count(Assembly(body), "OpImageGather"), 1);
  EXPECT_EQ(Count(Assembly("#extension GL_AMD_texture_gather_bias_lod : require\n" + body),
                  "OpImageGather"),
            2);
}

TEST_F(OptimizerTest, AHitObjectIsReadAgainAfterItChanges) {
  stage_ = Stage::kRayGeneration;
  const std::string text = Assembly(R"(#extension GL_EXT_ray_tracing : require
      #extension GL_EXT_shader_invocation_reorder : require
      layout(location = 0) hitObjectAttributeEXT float weight;
      void main() {
        hitObjectEXT hit;
        hitObjectGetRayTMinEXT(hit);
        f[0] = hitObjectGetRayTMaxEXT(hit) + weight;
        hitObjectRecordEmptyEXT(hit);
        hitObjectGetAttributesEXT(hit, 0);
        f[1] = hitObjectGetRayTMaxEXT(hit) + weight;
      })");
  EXPECT_EQ(Count(text, "OpHitObjectGetRayTMinEXT"), 0);
  EXPECT_EQ(Count(text, "OpHitObjectGetRayTMaxEXT"), 2);
  EXPECT_EQ(Count(text, "OpLoad %float"), 2);
}

TEST_F(OptimizerTest, ComputesAValueOnceUnlessItsMemoryMayHaveChanged) {
  EXPECT_EQ(Count(Main("i[0] = i[1] * i[2] + i[2] * i[1];"), "OpIMul"), 1);
  EXPECT_EQ(Count(Main("int a = i[1]; i[i[7]] = 0; i[0] = a + i[1];"), "OpLoad"), 3);
}

TEST_F(OptimizerTest, ValuesThatDifferInADecorationAreDifferent) {
  const std::string text =
      Main("float a = gl_WorkGroupID.x; precise float b = a * a; f[1] = b; f[2] = a * a + 2;");
  EXPECT_EQ(Count(text, "OpFMul"), 2);
  EXPECT_EQ(Count(text, "NoContraction"), 1);
}

TEST_F(OptimizerTest, LeavesToTheDeviceWhatIsUndefinedOrPrecise) {
  EXPECT_THAT(Main("int64_t a = 1L << 63, b = -1; wide = a % b;"), HasSubstr("OpSMod"));
  EXPECT_THAT(Main("int a = 1 << 31, b = -1; i[0] = a / b;"), HasSubstr("OpSDiv"));
  EXPECT_THAT(Main("int a = 1, b = 32; i[0] = a << b;"), HasSubstr("OpShiftLeftLogical"));
  EXPECT_THAT(Main("float a = 1e10; i[0] = int(a);"), HasSubstr("OpConvertFToS"));
  EXPECT_THAT(Main("float zero = 0; f[0] = f[1] * zero;"), HasSubstr("OpFMul"));
  EXPECT_THAT(Main("float a = 0.1; precise float b = a + a; f[0] = b;"), HasSubstr("OpFAdd"));
  EXPECT_EQ(Count(Main("i[0] = -i[1] / -i[2];"), "OpSNegate"), 2);
  EXPECT_EQ(Count(Main("f[0] = f[1] + 1e20 + -1e20;"), "OpFAdd"), 2);
}

TEST_F(OptimizerTest, KeepsEachAccessToMemoryThatOthersMayChange) {
  for (const std::string declaration :
       {"layout(binding = 1) volatile buffer B { int flag; };",
        "layout(binding = 1) coherent buffer B { int flag; };", "shared int flag;"}) {
    const std::string text = Assembly(declaration + "void main() { while (flag == 0) {} }");
    EXPECT_THAT(text, HasSubstr("OpLoopMerge")) << declaration;
    EXPECT_EQ(Count(Assembly(declaration + "void main() { i[0] = flag + flag; }"), "OpLoad"), 2);
  }
}

TEST_F(OptimizerTest, KeepsWhatInvocationsDoTogetherInItsBranch) {
  const std::string text =
      Main("int a = i[1], b = subgroupAdd(a); if (a > 0) b = subgroupAdd(a); i[0] = b;");
  EXPECT_EQ(Count(text, "OpGroupNonUniformIAdd"), 2);
  EXPECT_THAT(text, HasSubstr("OpBranchConditional"));
  stage_ = Stage::kFragment;
  EXPECT_THAT(Main("float a = f[1]; if (a > 0) a = dFdx(a); f[0] = a;"),
              HasSubstr("OpBranchConditional"));
}

TEST_F(OptimizerTest, TurnsASmallBranchIntoASelectUnlessAskedNotTo) {
  EXPECT_THAT(Main("int a = i[1]; if (a > 0) a *= 3; i[0] = a;"), Not(HasSubstr("OpBranch")));
  EXPECT_THAT(Main("int a = i[1]; [[branch]] if (a > 0) a *= 3; i[0] = a;"),
              HasSubstr("DontFlatten"));
  EXPECT_THAT(Main("int a = i[1]; if (a != 0) a = 9 / a; i[0] = a;"), HasSubstr("OpBranch"));
}

TEST_F(OptimizerTest, TakesAGuardedIndexThatFoldsOutOfRange) {
  for (const std::string index : {"-1", "8"}) {
    EXPECT_THAT(Main("int k = " + index + "; vec2 v = vec2(f[1]); float a[8] = f;" +
                     "if (i[0] > 0) f[k] = v[k] + a[k];"),
                HasSubstr("OpStore"));
  }
}

TEST_F(OptimizerTest, TakesGuardedCountsAndFlagsThatFoldOutOfRange) {
  EXPECT_THAT(Assembly(R"(#extension GL_EXT_ray_query : require
      layout(binding = 1) uniform accelerationStructureEXT scene;
      void main() {
        rayQueryEXT query;
        uint flags = 0x400;
        if (i[0] > 0) rayQueryInitializeEXT(query, scene, flags, 1, vec3(0), 0, vec3(1), 1);
      })"),
              HasSubstr("OpCopyObject %uint %uint_1024"));
  stage_ = Stage::kMesh;
  EXPECT_THAT(Assembly(R"(#extension GL_EXT_mesh_shader : require
      layout(triangles, max_vertices = 3, max_primitives = 1) out;
      void Make(uint count) { SetMeshOutputsEXT(3 * count, count); }
      void main() { if (i[0] > 0) Make(4); else Make(1); })"),
              HasSubstr("OpSetMeshOutputsEXT %uint_3 %uint_1"));
}

TEST_F(OptimizerTest, GivesAnArrayThatIsStoredDeepDownNoPhiForEachElementAndLevel) {
  const std::string shader = "void main() { float a[400], b[400]; a[0] = 1; b[1] = 2;" +
                             Numbered("if (i[0] > @) {", 50) + "a = b;" + std::string(50, '}') +
                             "float c[400] = a; f[0] = c[i[1]]; }";
  EXPECT_LT(ModuleOf(shader).size(), 10'000);
}

TEST_F(OptimizerTest, KeepsAFunctionThatAnInstructionCalls) {
  const std::string text = Assembly(R"(#extension GL_NV_cooperative_matrix2 : require
      #extension GL_KHR_memory_scope_semantics : require
      float scale;
      float Scaled(float x) { return x * scale; }
      float Each(const uint row, const uint column, const float x) { return Scaled(x); }
      void main() {
        coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator> m;
        scale = Each(0, 0, 2);
        coopMatPerElementNV(m, m, Each);
        coopMatStore(m, f, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
      })");
  EXPECT_THAT(text, HasSubstr("%Each = OpFunction"));
  EXPECT_THAT(text, HasSubstr("OpStore %scale"));
  EXPECT_THAT(text, Not(HasSubstr("OpFunctionCall")));
}

TEST_F(OptimizerTest, EveryKindOfVectorCanBeMadeOfEveryOther) {
  const std::string kinds[] = {"vector<float, 1>",
                               "vec2",
                               "vec4",
                               "bvec4",
                               "vector<int, 4>",
                               "vector<float, 8>",
                               "coopvecNV<float, 4>",
                               "coopvecNV<int, 8>"};
  const auto length = [](const std::string& kind) { return kind[kind.find_last_of("1248")] - '0'; };
  std::string statements;
  for (const std::string& from : kinds) {
    for (const std::string& to : kinds) {
      const size_t more = std::max(length(to) / length(from), 1) - 1;
      statements += "{ " + from + " a = " + from + "(f[0]); f[1] += float(" + to + "(a" +
                    Repeat(", a", more) + ")[" + std::to_string(length(to) - 1) + "]); }";
    }
  }
  const std::string shader =
      "#extension GL_EXT_long_vector : require\n#extension GL_NV_cooperative_vector : require\n"
      "layout(constant_id = 0) const int n = 4;"
      "void main() {" +
      statements + "i[0] = int(vector<bool, n>(coopvecNV<float, n>(f[0]))); }";
  EXPECT_EQ(Count(Assembly(shader), "OpFAdd"), 64);
}

TEST_F(OptimizerTest, UnrollsOnRequestAndOnlyForSpeed) {
  const std::string loop = "for (int k = 0; k < 4; ++k) i[k] = k;";
  EXPECT_THAT(Main(loop), HasSubstr("OpLoopMerge"));
  EXPECT_THAT(Main("[[unroll]]" + loop), Not(HasSubstr("OpBranch")));
  options_.optimization = Optimization::kSize;
  EXPECT_THAT(Main("[[unroll]]" + loop), HasSubstr("Unroll"));
}

TEST_F(OptimizerTest, MakesNoCopiesOfALoopThatStays) {
  const std::string outer = "[[unroll]] for (int k = 0; k < 16; ++k)";
  EXPECT_EQ(Count(Main(outer + "for (int n = 0; n < i[0]; ++n) f[n] += k;"), "OpLoopMerge"), 2);
  EXPECT_EQ(Count(Main(outer + "[[unroll]] for (int n = 0; n < 2; ++n) f[n] += k;"), "OpLoopMerge"),
            0);
}

TEST_F(OptimizerTest, KeepsTheHintOfALoopThatIsTooLargeToUnroll) {
  EXPECT_THAT(Main("[[unroll]] for (int k = 0; k < 2000000000; ++k) i[k & 7] += k;"),
              HasSubstr("Unroll"));
  const std::string nest = Numbered("[[unroll]] for (int k@ = 0; k@ < 8; ++k@)", 12);
  EXPECT_LT(ModuleOf("void main() {" + nest + "i[k0] += k11; }").size(), 50'000);
}

TEST_F(OptimizerTest, StopsInliningATreeOfCallsThatDoubles) {
  const std::string shader = "int F0(int a) { return a * i[a & 7]; }" +
                             Numbered("int F^(int a) { return F@(a) + F@(a + 1); }", 60) +
                             "void main() { i[0] = F60(i[1]); }";
  options_.validate = false;  // Stock validation of it would take most of this program's time.
  EXPECT_LT(ModuleOf(shader).size(), 2'000'000);
}

TEST_F(OptimizerTest, LeavesAHugeArrayInMemory) {
  EXPECT_THAT(Main("int a[10000000]; a[1] = i[1]; int b[10000000] = a; i[0] = b[i[2]];"),
              HasSubstr("Function\n"));
}

TEST_F(OptimizerTest, NestsNoDeeperThanTheStackAndSpirvAllow) {
  const std::string shader =
      "void F0() { ++i[0]; }" +
      Numbered("void F^() { for (int k = 0; k < i[1]; ++k) { if (i[2] == @) return; F@(); } }",
               600) +
      "void main() { F600(); }";
  options_.validate = false;
  const std::string text = Assembly(shader);
  EXPECT_GT(Count(text, "OpFunctionCall"), 0);
  EXPECT_LT(Count(text, "OpFunctionCall"), 30);
}

TEST_F(OptimizerTest, KeepsACallThatEndsTheInvocationInALoopsStep) {
  stage_ = Stage::kFragment;
  EXPECT_THAT(Assembly("int Next(int k) { if (f[k] < 0) discard; return k + 1; }"
                       "int Step(int k) { if (f[k] > 1) discard; return Next(k); }"
                       "void main() { for (int k = 0; k < i[0]; k = Step(k)) { if (i[k] > 0) "
                       "continue; f[k] = 0; } }"),
              ContainsRegex("OpFunctionCall %int %Step"));
  stage_ = Stage::kTask;
  EXPECT_THAT(Assembly("#extension GL_EXT_mesh_shader : require\n"
                       "void Step() { if (i[1] > 0) EmitMeshTasksEXT(1, 1, 1); }"
                       "void main() { for (; i[0] > 0; Step()) { if (--i[0] > 9) continue; ++i[2]; "
                       "} EmitMeshTasksEXT(0, 0, 0); }"),
              HasSubstr("OpFunctionCall"));
}

TEST_F(OptimizerTest, DropsUnusedResourcesUnlessAskedToPreserveThem) {
  const std::string shader =
      "layout(binding = 7) uniform sampler2D unused;"
      "void main() { bool no = false; if (no) f[0] = textureLod(unused, vec2(0), 0).x; }";
  EXPECT_THAT(Assembly(shader), Not(HasSubstr("Binding")));
  options_.preserve_bindings = true;
  EXPECT_THAT(Assembly(shader), HasSubstr("Binding 7"));
}

TEST_F(OptimizerTest, KeepsWhatTurnsSampleShadingOn) {
  stage_ = Stage::kFragment;
  EXPECT_THAT(Main("int unused = gl_SampleID;"), ContainsRegex("OpEntryPoint.*%gl_SampleID"));
  EXPECT_THAT(Assembly("layout(location = 0) sample in float a; void main() { float unused = a; }"),
              ContainsRegex("OpEntryPoint.*%a"));
  EXPECT_THAT(
      Assembly(
          "layout(location = 0) in B { sample float a; } b; void main() { float unused = b.a; }"),
      ContainsRegex("OpEntryPoint.*%b"));
}

TEST_F(OptimizerTest, ASpecializationConstantIsNoConstant) {
  const std::string text = Assembly(
      "layout(constant_id = 3) const bool kOn = false;"
      "void main() { bool on = kOn; if (on) i[0] = 1; }");
  EXPECT_THAT(text, HasSubstr("OpBranchConditional %kOn"));
}

TEST_F(OptimizerTest, DebugInformationFollowsInlinedCode) {
  const std::string shader = R"(
      layout(binding = 1) uniform sampler2D images[2];
      int Clamp(int a, sampler2D image) {
        if (a < 0) return textureSize(image, 0).x;
        int doubled = a * 2;
        return doubled;
      }
      void main() { i[0] = Clamp(i[1], images[0]) + Clamp(i[2], images[1]); })";
  options_.debug = DebugLevel::kLines;
  EXPECT_THAT(Assembly(shader), ContainsRegex("OpLine %[0-9]+ 10 [0-9]+\n[^\n]*OpIMul"));
  options_.debug = DebugLevel::kNonSemantic;
  const std::string text = Assembly(shader);
  EXPECT_EQ(Count(text, "DebugFunctionDefinition"), 1);
  EXPECT_THAT(text, HasSubstr("DebugInlinedAt"));
  EXPECT_THAT(text, HasSubstr("DebugValue"));
  EXPECT_THAT(text, Not(HasSubstr("OpFunctionCall")));
}

}  // namespace
}  // namespace glslang_ext::test
