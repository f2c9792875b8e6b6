// What the optimiser and the inspector make of modules that a shader has spelt out.

#include <gmock/gmock.h>

#include "SPIRV/inspect/inspect.h"
#include "SPIRV/module/words.h"
#include "glslang-ext/api/compile.h"

namespace glslang_ext::test {
namespace {

std::vector<uint32_t> ModuleOf(const std::string& declarations, const std::string& body,
                               CompileOptions options = {}) {
  options.front_end = FrontEnd::kNative;
  options.target = VulkanTarget(3);
  const CompileResult result =
      Compile({"a.comp",
               "#version 460\n#extension GL_EXT_spirv_intrinsics : require\n"
               "layout(binding = 0) buffer Data { int x; };\n" +
                   declarations + "\nint same(int a) { return a; }\nvoid main() { " + body +
                   " x = same(x); }\n",
               Stage::kCompute},
              options);
  EXPECT_EQ(result.outcome, Outcome::kSuccess) << result.diagnostics;
  return result.module;
}

bool IsOptimized(const std::string& declarations, const std::string& body,
                 Optimizer optimizer = Optimizer::kNative) {
  return ModuleOf(declarations, body,
                  {.optimization = Optimization::kPerformance, .optimizer = optimizer}) !=
         ModuleOf(declarations, body);
}

TEST(SpirvIntrinsicsTest, InstructionsOfExtensionsOnNumbersAreOptimisedAround) {
  EXPECT_TRUE(IsOptimized("spirv_instruction(id = 4450) int f(int a, int b, spirv_literal int c);",
                          "x = f(x, 1, 0);"));
  EXPECT_TRUE(IsOptimized("spirv_instruction(set = \"New\", id = 1) int f(int a);", "x = f(x);"));
  EXPECT_TRUE(
      IsOptimized("spirv_instruction(id = 60000) int unused(); spirv_decorate(0) int y;", ""));
}

TEST(SpirvIntrinsicsTest, AnythingElseIsLeftAsItIs) {
  const std::pair<const char*, const char*> cases[] = {
      {"spirv_instruction(id = 60000) int f(int a);", "x = f(x);"},
      {"spirv_instruction(id = 128) int f(int a);", "x = f(1);"},
      {"spirv_instruction(id = 253) void leave();", "if (x > 0) leave();"},
      {"spirv_instruction(id = 4450) int f(int a, int b, int c);", "x = f(x, 1, 0);"},
      {"spirv_instruction(set = \"New\", id = 1) int f(spirv_literal int a);", "x = f(70000);"},
      {"spirv_instruction(set = \"New\", id = 1) void f(spirv_by_reference int a);", "f(x);"},
      {"spirv_execution_mode(4462, 32);", ""},
      {"", "spirv_type(id = 60000) y; x = spirv_decorate(4469)(x + 1);"},
      {"void f(spirv_by_reference int a) { a = 1; }", "f(x);"}};
  for (const auto& [declarations, body] : cases) {
    EXPECT_FALSE(IsOptimized(declarations, body)) << declarations << body;
    EXPECT_FALSE(IsOptimized(declarations, body, Optimizer::kSpirvTools)) << declarations << body;
  }
}

TEST(SpirvIntrinsicsTest, AModuleWithUnknownOpcodesCanBeInspected) {
  const Result<spirv::Reflection> reflection =
      spirv::Inspect(ModuleOf("#define New spirv_type(capabilities = [70000], id = 60000, float)\n"
                              "layout(binding = 1) uniform New thing;\n"
                              "spirv_instruction(id = 60001) spirv_decorate(0) int read(New from);",
                              "x = read(thing);"),
                     {});
  ASSERT_TRUE(reflection) << reflection.failure().message;
  EXPECT_THAT(reflection->capabilities, ::testing::Contains("70000"));
  const std::vector<spirv::Resource>& resources = reflection->entry_points.at(0).resources;
  ASSERT_EQ(resources.size(), 2);
  EXPECT_EQ(resources[1].name, "thing");
  EXPECT_EQ(resources[1].type, "spirv_type(id = 60000)");
}

TEST(SpirvIntrinsicsTest, AnUnknownInstructionMayDoWhatTheMemoryAllows) {
  for (const std::string form : {"id = 60000", "set = \"New\", id = 1"}) {
    const Result<spirv::Reflection> reflection =
        spirv::Inspect(ModuleOf("layout(binding = 1) buffer A { int a; };\n"
                                "layout(binding = 2) readonly buffer B { int b; };\n"
                                "spirv_instruction(" +
                                    form + ") void f(spirv_by_reference int p);",
                                "f(a); f(b);"),
                       {});
    ASSERT_TRUE(reflection) << reflection.failure().message;
    const std::vector<spirv::Resource>& resources = reflection->entry_points.at(0).resources;
    EXPECT_EQ(AccessOf(resources.at(1)), "read_write");
    EXPECT_EQ(AccessOf(resources.at(2)), "read");
  }
}

TEST(SpirvIntrinsicsTest, ASpeltOutScalarCanMakeACooperativeMatrix) {
  const std::vector<uint32_t> module = ModuleOf(
      "#extension GL_KHR_cooperative_matrix : require\n"
      "#extension GL_KHR_memory_scope_semantics : require\n"
      "coopmat<spirv_type(id = 22, 16), gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> m;",
      "m = m + m;", {.validate = true});
  EXPECT_TRUE(spirv::DeclaresCapability(module, spv::CapabilityFloat16));
}

}  // namespace
}  // namespace glslang_ext::test
