// Emulated heaps, apart from their execution: what a module asks of a device, and the flags,
// options and reflection around it.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "glslang-ext/api/c_api.h"
#include "glslang-ext/api/compile.h"
#include "glslang-ext/api/module.h"
#include "gtests/driver/program_fixture.h"
#include "gtests/support/modules.h"

namespace glslang_ext::test {
namespace {

using Json = nlohmann::json;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

const std::string kStart = R"(#version 460
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_samplerless_texture_functions : require
)";

const std::string kScene = kStart + R"(
layout(push_constant) uniform Push { uint base, index; } push;
layout(buffer_type) uniform Tint { vec4 color; };
struct Material { texture2D albedo; Tint tint; float gain; };
layout(heap_offset = push.base) resourceheap Scene { uint count; Material materials[]; } scene;
layout(set = 1, binding = 3) buffer Result { vec4 result; };
void main() {
  uint i = gl_GlobalInvocationID.x;
  result = texelFetch(scene.materials[i].albedo, ivec2(0), 0) * scene.materials[i].gain *
           scene.materials[push.index].tint.color;
})";

CompileResult CompileAs(HeapForm form, const std::string& source, CompileOptions options = {}) {
  options.heap_emulation.form = form;
  options.validate = true;
  return Compile({"a.comp", source, Stage::kCompute}, options);
}

std::string TypedListing(const std::string& body) {
  const CompileResult result = CompileAs(HeapForm::kTyped, kStart + body);
  EXPECT_EQ(result.diagnostics, "");
  const Result<std::string> text = Disassemble(result.module);
  return text ? *text : "";
}

TEST(EmulatedModuleTest, EachHeapShaderOfTheBaselinesIsValidForStockTools) {
  const std::string folder = GLSLANG_EXT_SOURCE_DIR "/Test/";
  size_t count = 0;
  for (const std::string& name : ListFiles(folder)) {
    if (!name.starts_with("heap_") || name == "heap_array_subpass.frag") continue;
    const std::string source = ReadText(folder + name);
    for (const auto& [form, debug] : {std::pair("typed", "-gVS"), std::pair("mutable", "-g0")}) {
      std::vector<std::string> flags = FlagsIn(source);
      flags.insert(flags.begin(), {"--target-env", "vulkan1.3"});
      flags.insert(flags.end(), {debug, "--emulate-heaps", form, "--heap-set", "7"});
      const Compiled compiled = CompileFile(name, folder, flags);
      ASSERT_FALSE(compiled.module.empty()) << compiled.process.err;
      EXPECT_EQ(StockComplaint(compiled.module, AsksForScalarLayout(source)), "") << name;
      EXPECT_THAT(*Disassemble(compiled.module),
                  Not(::testing::ContainsRegex("Capability (DescriptorHeap|UntypedPointers)")));
      ++count;
    }
  }
  EXPECT_GT(count, 80);
}

// lavapipe would run these rightly with or without the decoration.
TEST(EmulatedModuleTest, AnIndexIsNonUniformUnlessItIsProvablyUniform) {
  const auto diverges = [](const std::string& texture) {
    const std::string listing = TypedListing(R"(
        layout(constant_id = 0) const uint kChoice = 0;
        layout(push_constant) uniform Push { uint base, picks[2]; } push;
        layout(set = 1, binding = 0) buffer Result { uint stored; vec4 result; };
        layout(descriptor_heap) uniform texture2D all[];
        struct Row { texture2D map; };
        layout(heap_offset = push.base) resourceheap Pushed { uint pick; Row rows[]; } pushed;
        layout(heap_offset = gl_WorkGroupID.x) resourceheap Moving { texture2D map; } moving;
        vec4 Fetch(texture2D map) { return texelFetch(map, ivec2(0), 0); }
        vec4 Fetch(Row row) { return texelFetch(row.map, ivec2(0), 0); }
        void main() { result = Fetch()" + texture +
                                             "); }");
    const bool is_decorated = listing.find(" NonUniform\n") != std::string::npos;
    EXPECT_EQ(listing.find("SampledImageArrayNonUniformIndexing") != std::string::npos,
              is_decorated);
    return is_decorated;
  };
  for (const char* uniform : {"all[3]", "all[kChoice + 1]", "all[min(push.picks[kChoice], 5) * 2]",
                              "pushed.rows[push.base].map", "pushed.rows[push.base]"}) {
    EXPECT_FALSE(diverges(uniform)) << uniform;
  }
  for (const char* varying :
       {"all[gl_LocalInvocationIndex]", "all[stored]", "all[push.picks[stored]]", "moving.map",
        "all[pushed.pick]", "pushed.rows[stored].map", "pushed.rows[stored]"}) {
    EXPECT_TRUE(diverges(varying)) << varying;
  }
}

TEST(EmulatedModuleTest, LocalsAndLoopCountersAreUniformOnlyWhereTheyCannotDiverge) {
  const auto diverges = [](const std::string& code) {
    return TypedListing(R"(
        layout(push_constant) uniform Push { int first; } push;
        layout(descriptor_heap) buffer Counter { int count; } all[];
        void Change(inout int n) { n += int(gl_LocalInvocationIndex); }
        #define USE(index) all[index].count = 1;
        void main() { int own = int(gl_LocalInvocationIndex); )" +
                        code + "}")
               .find(" NonUniform\n") != std::string::npos;
  };
  for (const char* uniform :
       {"int i = push.first * 2; const int j = i + 1; USE(j)",
        "for (int i = push.first; i < own; ++i) { int j = i; if (i == 3) continue; USE(j) }",
        "for (int i = 0, j = 1; i < 4; i++, j = j * 2 + i) USE(j)"}) {
    EXPECT_FALSE(diverges(uniform)) << uniform;
  }
  for (const char* varying :
       {"USE(own)", "int i = 0; if (own > 1) i = 1; USE(i)", "int i = 0; Change(i); USE(i)",
        "int i = 0; frexp(float(own), i); USE(i)", "ivec2 i = ivec2(0); i.x = own; USE(i.x)",
        "for (int i = own; i < 4; ++i) USE(i)", "for (int i = 0; i < 4; i += own) USE(i)",
        "for (int i = 0; i < 4; ++i) { USE(i) if (own > 1) ++i; }",
        "for (int i = 0; i < 4; own > 1 ? ++i : 0) USE(i)",
        "for (int i = 0, j = own; i < 4; i += j, ++j) USE(i)",
        "for (int i = 0; i < 4; ++i) if (i != own) {} else { USE(i) break; }",
        "int i = 0; for (; i < own; ++i) {} USE(i)",
        "int i = 0; while (all[0].count > 0) { USE(i) for (; i < own; ++i) {} }",
        "switch (own) { case 0: int i = 0; for (; i < own; ++i) {} default: USE(i) }"}) {
    EXPECT_TRUE(diverges(varying)) << varying;
  }
}

TEST(EmulatedModuleTest, DeclaresAndAsksForOnlyWhatIsUsed) {
  const std::string listing = TypedListing(R"(
      #extension GL_EXT_shader_8bit_storage : require
      #extension GL_EXT_shader_16bit_storage : require
      struct Row { texture2D unused; uint8_t small; float16_t half_float; };
      resourceheap Heap { double unread; Row row; };
      layout(set = 1, binding = 0) buffer Result { vec2 result; };
      void main() { result = vec2(uint(row.small), float(row.half_float)); })");
  EXPECT_THAT(listing, HasSubstr("OpDecorate %resource_heap_data Binding 9"));
  EXPECT_THAT(listing, Not(HasSubstr("OpTypeImage")));
  EXPECT_EQ(listing.find("OpCapability Shader\n"), listing.rfind("OpCapability"));
  EXPECT_EQ(listing.find("OpCapability"), listing.rfind("OpCapability"));

  EXPECT_THAT(TypedListing(R"(
      struct Row { texture2D unused; int count; };
      resourceheap Heap { Row row; };
      int Next(Row own) { return ++own.count; }
      void main() { Next(row); })"),
              Not(HasSubstr("Binding 2")));
}

constexpr const char* kVendor =
    "#extension GL_AMD_gcn_shader : require\n"
    "float Face() { return cubeFaceIndexAMD(vec3(1)); }\n";

TEST(EmulatedModuleTest, AShaderWithoutHeapsIsNotChanged) {
  for (const char* extension : {"", kVendor}) {
    const std::string source = std::string("#version 460\n") + extension +
                               "layout(binding = 0) buffer B { int n; }; void main() { n = 1; }";
    const CompileResult result = CompileAs(HeapForm::kTyped, source);
    EXPECT_EQ(result.outcome, Outcome::kSuccess) << result.diagnostics;
    EXPECT_EQ(result.module, CompileAs(HeapForm::kReal, source).module);
  }
}

TEST(EmulatedModuleTest, AHeapShaderThatNeedsGlslangIsRefused) {
  const std::string body = R"(#extension GL_EXT_descriptor_heap : require
      layout(descriptor_heap) buffer B { int n; } all[];
      void main() { all[1].n = 1; })";
  const CompileResult vendor = CompileAs(HeapForm::kTyped, "#version 460\n" + (kVendor + body));
  EXPECT_THAT(vendor.error_names, ElementsAre("emulation-with-glslang"));
  EXPECT_THAT(vendor.diagnostics, HasSubstr("GL_AMD_gcn_shader"));
  EXPECT_THAT(
      CompileAs(HeapForm::kMutable, "#version 460\n" + body, {.front_end = FrontEnd::kGlslang})
          .error_names,
      ElementsAre("emulation-with-glslang"));
}

TEST(EmulatedModuleTest, AutomaticBindingsKeepClearOfTheHeaps) {
  const CompileResult result = CompileAs(HeapForm::kTyped, kStart + R"(
      layout(descriptor_heap) uniform sampler samplers[];
      uniform texture2D map;
      uniform texture2D unused;
      void main() { vec4 color = textureLod(sampler2D(map, samplers[0]), vec2(0), 0); })",
                                         {.auto_map_bindings = true});
  ASSERT_EQ(result.diagnostics, "");
  EXPECT_THAT(*Disassemble(result.module), HasSubstr("OpDecorate %map Binding 11"));
}

class EmulationFlagsTest : public ProgramTest {
 protected:
  EmulationFlagsTest() { Write("a.comp", kScene); }

  std::vector<uint32_t> ModuleIn(const std::string& name) { return *ModuleFromBytes(Read(name)); }
};

TEST_F(EmulationFlagsTest, EveryWayToAskGivesTheSameModule) {
  const CompileResult expected =
      CompileAs(HeapForm::kMutable, kScene, {.heap_emulation = {.set = 2, .slot = 32}});
  ASSERT_EQ(expected.diagnostics, "");
  EXPECT_THAT(*Disassemble(expected.module), HasSubstr("DescriptorSet 2"));

  const std::string flags = " --emulate-heaps mutable --heap-set 2 --heap-slot 32 a.comp -o ";
  Output("glslang-ext -V" + flags + "first.spv && glslc-ext" + flags + "second.spv");
  EXPECT_EQ(ModuleIn("first.spv"), expected.module);
  EXPECT_EQ(ModuleIn("second.spv"), expected.module);

  const GlslangExtSource source{"a.comp", kScene.c_str()};
  const GlslangExtOptions options{
      .emulate_heaps = kGlslangExtMutableHeaps, .heap_set = 2, .heap_slot = 32};
  const GlslangExtResult* result = GlslangExtCompile(&source, &options);
  EXPECT_EQ(std::vector(result->words, result->words + result->word_count), expected.module);
  GlslangExtFree(result);
}

TEST_F(EmulationFlagsTest, BadValuesAreRefused) {
  for (const std::string flag :
       {"--emulate-heaps real", "--heap-set -1", "--heap-slot 0", "--heap-slot 24"}) {
    const Finished finished = Run("glslang-ext -V a.comp " + flag);
    EXPECT_EQ(finished.status, 1) << flag;
    EXPECT_THAT(finished.err, HasSubstr(flag.substr(0, flag.find(' '))));
  }
  EXPECT_THAT(CompileAs(HeapForm::kTyped, kScene, {.heap_emulation = {.slot = 24}}).error_names,
              ElementsAre("invalid-options"));
  const GlslangExtSource source{"a.comp", kScene.c_str()};
  const GlslangExtOptions options{.emulate_heaps = 3};
  const GlslangExtResult* result = GlslangExtCompile(&source, &options);
  EXPECT_THAT(result->diagnostics, HasSubstr("emulate_heaps"));
  GlslangExtFree(result);

  EXPECT_THAT(
      Run("glslang-ext -V a.comp && glslang-ext inspect --emulate-heaps typed comp.spv").err,
      HasSubstr("needs the shader"));
}

TEST_F(EmulationFlagsTest, InspectGivesOffsetsBindingsAndFeatures) {
  const Json typed = Json::parse(Output("glslang-ext inspect --json --emulate-heaps typed a.comp"));
  EXPECT_EQ(typed["emulated_heaps"], Json::parse(R"({
      "form": "typed", "set": 0, "slot": 16,
      "bindings": [{"binding": 2, "type": "sampled_image", "count": null},
                   {"binding": 7, "type": "storage_buffer", "count": null},
                   {"binding": 9, "type": "storage_buffer", "count": 1}],
      "features": ["descriptorBindingPartiallyBound", "runtimeDescriptorArray",
                   "shaderSampledImageArrayDynamicIndexing",
                   "shaderSampledImageArrayNonUniformIndexing",
                   "shaderStorageBufferArrayDynamicIndexing"]})"));
  const Json& entry = typed["entry_points"][0];
  EXPECT_THAT(entry["capabilities"].dump(), Not(HasSubstr("DescriptorHeapEXT")));
  std::vector<std::string> names;
  for (const Json& resource : entry["resources"]) names.push_back(resource["name"]);
  ASSERT_THAT(names, ElementsAre("Result", "scene.count", "scene.materials.albedo",
                                 "scene.materials.tint", "scene.materials.gain"));
  const Json& tint = entry["resources"][3];
  EXPECT_EQ(tint["kind"], "uniform_buffer");
  EXPECT_EQ(tint["offset"], "push.base + 32");
  EXPECT_EQ(tint["stride"], 48);
  EXPECT_EQ(tint["emulated"], Json::parse(R"({"binding": 7, "type": "storage_buffer"})"));

  // Binding 3 of the heaps' set is free here, and the resource in it is no part of their layout.
  const std::string text =
      Output("glslang-ext inspect --emulate-heaps mutable --heap-set 1 a.comp");
  EXPECT_THAT(text, HasSubstr(R"(Layout of descriptor set 1
  BINDING  HEAP      COUNT       TYPE
  2        resource  one a slot  mutable: uniform_buffer, sampled_image
  9        resource  1           storage_buffer
)"));
  EXPECT_THAT(text, HasSubstr("  mutableDescriptorType\n"));
}

TEST_F(EmulationFlagsTest, OneManifestBuildsEveryFormWithHeadersThatCompileTogether) {
  Write("unused.comp", kStart + "resourceheap Heap { int n; }; void main() {}");
  Write("all.json", R"({"version": 1, "flags": ["--heap-slot", "64", "-O", "-g0"], "shaders": [
      {"source": "a.comp", "output": "real.spv"},
      {"source": "a.comp", "output": "typed.spv", "flags": ["--emulate-heaps", "typed"]},
      {"source": "a.comp", "output": "loose.spv", "flags": ["--emulate-heaps", "mutable"]},
      {"source": "unused.comp", "flags": ["--emulate-heaps", "typed"]}]})");
  Output("glslang-ext build all.json -o out --header --reflection");
  const Json index = Json::parse(Read("out/index.json"))["shaders"];
  EXPECT_FALSE(index[0].contains("emulate_heaps"));
  EXPECT_EQ(index[2]["emulate_heaps"], "mutable");
  EXPECT_EQ(Json::parse(Read("out/typed.spv.json"))["emulated_heaps"]["slot"], 64);

  Write("host.c", R"(
      #include <stdio.h>
      #include "out/real.spv.h"
      #include "out/typed.spv.h"
      #include "out/loose.spv.h"
      #include "out/unused.comp.spv.h"
      int main(void) {
        const glslang_ext_emulated_heaps heaps = loose_emulated_heaps();
        const glslang_ext_descriptor_sizes device = {16, 32, 8};
        printf("%u %u %u, ", real_scene_materials_tint_offset(heaps.sizes, 1024),
               typed_scene_materials_tint_offset(typed_emulated_heaps().sizes, 1024),
               typed_scene_materials_tint_offset(device, 1024));
        printf("%u %u %u %u %s, %u", heaps.binding_count, heaps.bindings[0].type,
               heaps.bindings[0].mutable_types[0], heaps.bindings[0].mutable_types[1],
               heaps.features[1], unused_comp_emulated_heaps().binding_count);
      })");
  for (const std::string language : {"c -std=c11", "c++ -std=c++17"}) {
    EXPECT_EQ(Output(GLSLANG_EXT_CXX_COMPILER " -Wall -Wextra -pedantic -Werror -x " + language +
                     " host.c -o host && ./host"),
              "1152 1152 1088, 2 1000351000 6 2 mutableDescriptorType, 0");
  }
}

}  // namespace
}  // namespace glslang_ext::test
