#include <gmock/gmock.h>

#include <map>
#include <thread>

#include "glslang-ext/api/compile.h"
#include "glslang-ext/api/module.h"
#include "gtests/support/modules.h"

namespace glslang_ext::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

const std::string kVendor =
    "#extension GL_AMD_gcn_shader : require\n"
    "float Face() { return cubeFaceIndexAMD(vec3(1)); }\n";
const std::string kHeapShader = R"(#extension GL_EXT_descriptor_heap : require
    layout(descriptor_heap) buffer Data { uint values[]; } data[];
    void main() { data[1].values[2] = 3; })";

class LibraryTest : public ::testing::Test {
 protected:
  LibraryTest() {
    options_.include = [this](const IncludeRequest& request) -> std::optional<IncludedFile> {
      const auto found = headers_.find(std::string(request.header));
      if (found == headers_.end()) return std::nullopt;
      return IncludedFile{found->first, found->second};
    };
  }

  CompileResult Run(const std::string& body) const {
    return Compile({"a.comp", "#version 460\n" + body, Stage::kCompute}, options_);
  }

  std::vector<uint32_t> ModuleOf(const std::string& body) const {
    const CompileResult result = Run(body);
    EXPECT_EQ(result.outcome, Outcome::kSuccess) << result.diagnostics;
    return result.module;
  }

  // The first line of each diagnostic.
  std::vector<std::string> Headings(const std::string& body) const {
    std::vector<std::string> headings;
    std::istringstream lines(Run(body).diagnostics);
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with(' ')) headings.push_back(line);
    }
    return headings;
  }

  CompileOptions options_;
  std::map<std::string, std::string> headers_;
};

TEST_F(LibraryTest, FallsBackOnlyForWhatTheNativeFrontEndLacks) {
  const CompileResult vendor = Run(kVendor + "void main() { cubeFaceIndexAMD(vec3(1)); }");
  EXPECT_EQ(vendor.outcome, Outcome::kSuccess);
  EXPECT_EQ(vendor.front_ends.at(0).front_end, FrontEnd::kGlslang);
  EXPECT_EQ(vendor.front_ends.at(0).reason, "GL_AMD_gcn_shader");

  for (const std::string& body :
       {std::string("void main() { x; }"), "#error\n" + kVendor,
        "#if 0\n" + kVendor + "#endif\nvoid main() {}", kVendor + "#error\n",
        std::string("#extension GL_AMD_gcn_shader : require\nvoid main() {}")}) {
    EXPECT_EQ(Run(body).front_ends.at(0).front_end, FrontEnd::kNative) << body;
  }
}

TEST_F(LibraryTest, FallsBackForAnExtensionThatHasNoUndeclaredName) {
  EXPECT_EQ(Run("#extension GL_QCOM_multiple_wait_queues : require\n"
                "void main() { [[multiple_wait_queuesQCOM(2)]] for (int i = 0; i < 2; ++i) {} }")
                .front_ends.at(0)
                .front_end,
            FrontEnd::kGlslang);
  EXPECT_EQ(Run("#extension GL_AMD_gcn_shader : require\n"
                "#extension GL_EXT_control_flow_attributes : require\n"
                "void main() { [[likely]] if (true) {} }")
                .front_ends.at(0)
                .front_end,
            FrontEnd::kNative);
  const Shader rays{"a.rgen",
                    "#version 460\n#extension GL_NV_ray_tracing : require\nvoid main() {}",
                    Stage::kRayGeneration};
  EXPECT_EQ(Compile(rays, options_).front_ends.at(0).reason, "GL_NV_ray_tracing");
}

TEST_F(LibraryTest, AFailedFallBackSaysWhatCausedIt) {
  EXPECT_THAT(
      Headings("#extension GL_NV_shading_rate_image : enable\n" + kVendor + "void main() { x; }"),
      ElementsAre(HasSubstr("`x`: undeclared identifier [glslang]"),
                  "a.comp:3:12: note: this shader went to glslang, because the native front end "
                  "does not implement GL_AMD_gcn_shader",
                  "a.comp:2:12: note: nor does it implement GL_NV_shading_rate_image",
                  AllOf(StartsWith("a.comp:4:"),
                        HasSubstr("stopped here: no function `cubeFaceIndexAMD`"))));
  options_.glslang_flags = {{"-R"}};
  EXPECT_THAT(Headings("void main() { x; }"),
              ElementsAre(HasSubstr("[glslang]"), HasSubstr("does not implement `-R`")));
}

TEST_F(LibraryTest, TheNativeFrontEndNamesTheOptionThatItLacks) {
  options_.front_end = FrontEnd::kNative;
  options_.glslang_flags = {{"-R"}};
  const CompileResult result = Run("void main() {}");
  EXPECT_EQ(result.outcome, Outcome::kUnsupported);
  EXPECT_THAT(result.diagnostics, HasSubstr("does not implement `-R`"));
}

TEST_F(LibraryTest, ReportsGlslangsErrorsInOurForm) {
  headers_["a: b.h"] = "int f() {\n  return nothing; }\n";
  EXPECT_THAT(Run(kVendor + "#include \"a: b.h\"\nvoid main() {}").diagnostics,
              StartsWith("a: b.h:2:10: error: `nothing`: undeclared identifier [glslang]\n"
                         "    return nothing; }\n"
                         "           ^\n"));
  EXPECT_THAT(Run(kVendor).error_names, ElementsAre("glslang-link"));
}

TEST_F(LibraryTest, BothFrontEndsReadSourcesAsPeopleSaveThem) {
  for (const FrontEnd front_end : {FrontEnd::kNative, FrontEnd::kGlslang}) {
    options_.front_end = front_end;
    headers_["h"] = "#pragma once\nvoid f() {}\n";
    const std::vector<uint32_t> plain = ModuleOf("#include \"h\"\nvoid main() { f(); }\n");
    headers_["h"] = "\xEF\xBB\xBF#pragma once\r\n// é\r\nvoid f() {}";
    const CompileResult saved = Compile(
        {"a.comp",
         "\xEF\xBB\xBF#version 460\r\n#include \"h\"\r\n # include <h>\r\nvoid main() { f(); }",
         Stage::kCompute},
        options_);
    EXPECT_EQ(saved.module, plain) << saved.diagnostics;
    EXPECT_THAT(saved.included_files, ElementsAre("h"));
  }
}

TEST_F(LibraryTest, TextThatGlslangPreprocessedCompiles) {
  options_.front_end = FrontEnd::kGlslang;
  headers_["h"] = "void main() {}\n";
  const std::string text = PreprocessToText({"a", "#version 460\n#include \"h\"\n"}, options_).text;
  const CompileResult result = Compile({"a", text}, options_);
  EXPECT_EQ(result.outcome, Outcome::kSuccess) << text << result.diagnostics;
}

TEST_F(LibraryTest, GivesGlslangsHeapModulesOurForm) {
  const CompileResult result = Run(kVendor + kHeapShader);
  ASSERT_EQ(result.outcome, Outcome::kSuccess) << result.diagnostics;
  EXPECT_EQ(result.target.vulkan_minor, 1);
  EXPECT_THAT(*Disassemble(result.module), Not(HasSubstr(" Block")));
  EXPECT_EQ(OurComplaint(result.module, false), "");

  options_.legacy_heap_blocks = true;
  EXPECT_EQ(StockComplaint(ModuleOf(kVendor + kHeapShader), false), "");
}

TEST_F(LibraryTest, RefusesAHeapModuleThatGlslangCannotGetRight) {
  options_.target = VulkanTarget(0);
  const CompileResult result = Run(kVendor + kHeapShader);
  EXPECT_THAT(result.error_names, ElementsAre("invalid-module"));
  EXPECT_TRUE(result.module.empty());

  options_.target = VulkanTarget(3);
  options_.unified_heap_stride = true;
  EXPECT_THAT(Run(kVendor + kHeapShader).error_names, ElementsAre("heap-stride-with-glslang"));
}

TEST_F(LibraryTest, TheOptimizerKeepsTheLayoutOfAHeap) {
  // Two blocks that differ only in their offsets, each with members that nothing uses.
  const std::string shader = R"(#extension GL_EXT_structured_descriptor_heap : require
      layout(buffer_type) buffer Data { uint unused; uint values[]; };
      resourceheap First { texture2D unused; Data data; uint spare; } first;
      resourceheap Second { texture2D unused; layout(offset = 512) Data data; uint spare; } second;
      uint Next(uint x) { return x + 1; }
      void main() { first.data.values[0] = Next(second.data.values[1]); })";
  const auto layout = [&] {
    const std::vector<uint32_t> module = ModuleOf(shader);
    EXPECT_EQ(Disassemble(module)->find("OpFunctionCall") == std::string::npos,
              options_.optimization != Optimization::kNone);
    return InspectModule(module, {})->text;
  };
  const std::string expected = layout();
  EXPECT_THAT(expected, HasSubstr("\"offset\": 512"));
  for (const Optimization optimization : {Optimization::kPerformance, Optimization::kSize}) {
    options_.optimization = optimization;
    for (const Optimizer optimizer : {Optimizer::kNative, Optimizer::kSpirvTools}) {
      options_.optimizer = optimizer;
      EXPECT_EQ(layout(), expected);
    }
  }
}

TEST_F(LibraryTest, TheOptimizerMakesNoConstantOfATypeThatMayOnlyBeStored) {
  options_.target = VulkanTarget(2);
  options_.optimization = Optimization::kPerformance;
  const std::string shader = R"(#extension GL_EXT_shader_8bit_storage : require
      #extension GL_EXT_shader_16bit_storage : require
      layout(binding = 0) buffer B { uint8_t byte; i16vec2 pair; float16_t real; };
      void main() {
        uint one = 1;
        byte = uint8_t(one);
        pair = i16vec2(ivec2(one));
        real = float16_t(float(one));
      })";
  for (const Optimizer optimizer : {Optimizer::kNative, Optimizer::kSpirvTools}) {
    options_.optimizer = optimizer;
    const std::vector<uint32_t> module = ModuleOf(shader);
    EXPECT_EQ(StockComplaint(module, false), "");
    EXPECT_THAT(*Disassemble(module), HasSubstr("OpUConvert %uchar %uint_1"));
  }
}

TEST_F(LibraryTest, ShowsTheChainsOfMacrosAndIncludes) {
  headers_["outer"] = "\n#include \"inner\"";
  headers_["inner"] = "#define OK 1\n#define BAD (missing)\n#define SUM OK + BAD\nint x = SUM;";
  EXPECT_THAT(Headings("#include \"outer\"\nvoid main() {}"),
              ElementsAre(StartsWith("inner:4:9: error: `missing`"),
                          "inner:2:9: note: expanded from the macro `BAD`",
                          "inner:3:9: note: expanded from the macro `SUM`",
                          "outer:2:10: note: `inner` is included here",
                          "a.comp:2:10: note: `outer` is included here"));
  // A macro that only begins the faulty text is not its source.
  EXPECT_THAT(Headings("#define ONE 1\nvoid main() { bool b = ONE + 2; }"),
              ElementsAre(HasSubstr("error")));
}

TEST_F(LibraryTest, FormatsDiagnostics) {
  headers_["\"\xFF"] = "#error \"é\"";
  options_.diagnostics_format = DiagnosticsFormat::kJson;
  EXPECT_EQ(Run("void main() {}").diagnostics, "[]\n");
  EXPECT_THAT(Run("#include <\"\xFF>").diagnostics,
              StartsWith(R"([{"severity":"error","message":"#error \"é\"","file":"\"�","line":1,)"
                         R"("column":1,"end_column":7,"name":"error-directive","notes":[{)"));
  options_.diagnostics_format = DiagnosticsFormat::kColoredText;
  EXPECT_THAT(Run("#error").diagnostics,
              StartsWith("\x1B[1ma.comp:2:1:\x1B[0m \x1B[1;31merror:\x1B[0m #error"));
}

TEST_F(LibraryTest, CompilesOnThreadsAsOnOne) {
  options_.optimization = Optimization::kSize;
  const std::string bodies[] = {kHeapShader, kVendor + kHeapShader};
  const std::vector<uint32_t> expected[] = {ModuleOf(bodies[0]), ModuleOf(bodies[1])};
  std::vector<std::jthread> threads;
  threads.reserve(4);
  for (int i = 0; i < 4; ++i) {
    threads.emplace_back([&, i] {
      for (int round = i; round < i + 8; ++round) {
        EXPECT_EQ(ModuleOf(bodies[round % 2]), expected[round % 2]);
      }
    });
  }
}

}  // namespace
}  // namespace glslang_ext::test
