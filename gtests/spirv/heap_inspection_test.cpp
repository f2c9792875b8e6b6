#include <nlohmann/json.hpp>

#include "gtests/driver/program_fixture.h"

// What `inspect` makes of long heap blocks, and of members that do not fit a device.

namespace glslang_ext::test {
namespace {

using ::testing::HasSubstr;

class HeapInspectionTest : public ProgramTest {
 protected:
  void WriteHeapShader(const std::string& declarations, const std::string& value) {
    Write("a.comp",
          "#version 460\n#extension GL_EXT_structured_descriptor_heap : require\n"
          "#extension GL_EXT_samplerless_texture_functions : require\n"
          "layout(push_constant) uniform Push { uint base; } push;\n"
          "layout(binding = 0) buffer Out { float result; };\n" +
              declarations + "\nvoid main() { result = " + value + "; }\n");
  }

  void WriteLongBlock(int pairs) {
    std::string members;
    for (int i = 0; i < pairs; ++i) {
      members += "float f" + std::to_string(i) + "; texture2D t" + std::to_string(i) + ";\n";
    }
    WriteHeapShader("layout(heap_offset = push.base) resourceheap H {" + members + "} h;", "h.f0");
  }

  // Which must be the same in every format.
  std::string Warnings(const std::string& sizes) {
    const std::string command = "glslang-ext inspect a.comp --descriptor-sizes " + sizes;
    const Finished finished = Run(command);
    EXPECT_EQ(finished.status, 0);
    EXPECT_EQ(Run(command + " --json").err, finished.err);
    EXPECT_EQ(Run(command + " --header").err, finished.err);
    return finished.err;
  }

  std::string WarningsOfBlock(const std::string& members, const std::string& sizes) {
    WriteHeapShader("struct Pair { texture2D map; float gain; };\nresourceheap H { float first; " +
                        members + " } h;",
                    "h.first");
    return Warnings(sizes);
  }
};

TEST_F(HeapInspectionTest, EveryFormatGrowsInStepWithABlock) {
  for (const std::string format : {"", "--json", "--header"}) {
    const auto size_for = [&](int pairs) {
      WriteLongBlock(pairs);
      return Output("glslang-ext inspect a.comp " + format).size();
    };
    EXPECT_LT(size_for(2000), 2 * size_for(1000)) << format;
  }
}

TEST_F(HeapInspectionTest, ALongFormulaRefersToSharedParts) {
  WriteLongBlock(20);
  EXPECT_EQ(Output("glslang-ext inspect --json a.comp").find('@'), std::string::npos);

  WriteLongBlock(300);
  const auto document = nlohmann::json::parse(Output("glslang-ext inspect --json a.comp"));
  // Their notation is C's, so a C compiler can check them along with the header.
  const auto as_c = [](std::string formula) {
    std::replace(formula.begin(), formula.end(), '@', 'p');
    std::replace(formula.begin(), formula.end(), '$', 't');
    std::string temporaries;
    if (const size_t where = formula.find(" where "); where != std::string::npos) {
      temporaries = "uint32_t " + formula.substr(where + 7);
      std::replace(temporaries.begin(), temporaries.end(), ';', ',');
      formula.erase(where);
    }
    return "[&] { " + temporaries + "; return " + formula + "; }()";
  };
  std::string parts;
  int number = 0;
  for (const std::string part : document.at("shared_parts")) {
    parts += "const uint32_t p" + std::to_string(++number) + " = " + as_c(part) + ";\n";
  }
  Write("main.cpp", R"(#include <cstdio>
      #include "a.h"
      #define align glslang_ext_align
      #define max glslang_ext_max
      int main() {
        const uint32_t image = 24;
        const struct { uint32_t base; } push = {1000};)" +
                        parts + "std::printf(\"%u %u\", " +
                        as_c(document["entry_points"][0]["resources"].back()["offset"]) +
                        ", a_comp_h_t299_offset({8, image, 8}, push.base)); }");
  const std::string offset = std::to_string(1000 + 299 * 48 + 24);
  EXPECT_EQ(Output("glslang-ext inspect --header a.comp -o a.h && '" GLSLANG_EXT_CXX_COMPILER
                   "' -Wall -Wextra -Werror main.cpp -o main && ./main"),
            offset + ' ' + offset);
}

TEST_F(HeapInspectionTest, WarnsOfMembersThatOverlap) {
  const std::string members = "layout(offset = 64) texture2D map; layout(offset = 96) uint count;";
  EXPECT_EQ(WarningsOfBlock(members, "image=32"), "");
  EXPECT_EQ(WarningsOfBlock(members, "buffer=64"), "");
  EXPECT_EQ(WarningsOfBlock(members, "image=64"),
            "a.comp: warning: `h.count` at offset 96 overlaps `h.map`, which ends at 128\n");

  const std::string array = "Pair pairs[2]; layout(offset = 256) uint count;";
  EXPECT_EQ(WarningsOfBlock(array, "image=32"), "");
  EXPECT_THAT(WarningsOfBlock(array, "image=64"),
              HasSubstr("`h.count` at offset 256 overlaps `h.pairs`"));
  EXPECT_THAT(WarningsOfBlock("layout(descriptor_size = 32) texture2D map; uint n;", "image=64"),
              HasSubstr("`h.n` at offset 96 overlaps `h.map`"));
}

TEST_F(HeapInspectionTest, WarnsOfMembersThatAreMisaligned) {
  const std::string members = "layout(offset = 48) texture2D map;";
  EXPECT_EQ(WarningsOfBlock(members, "image=16"), "");
  EXPECT_EQ(WarningsOfBlock(members, "image=32"),
            "a.comp: warning: `h.map` is misaligned: its offset, 48, is not a multiple of 32\n");
  WriteHeapShader("layout(heap_offset = 16) resourceheap H { float first; texture2D map; } h;",
                  "h.first");
  EXPECT_THAT(Warnings("image=32"), HasSubstr("`h.map` is misaligned: its offset, 48,"));
}

TEST_F(HeapInspectionTest, WarnsOfAStrideThatIsTooSmallButNotOfViewsThatAlias) {
  WriteHeapShader(R"(layout(descriptor_heap, descriptor_stride = 64) uniform texture2D maps[];
                     layout(descriptor_heap) uniform texture3D volumes[];)",
                  "textureSize(maps[1], 0).x + textureSize(volumes[1], 0).x");
  EXPECT_EQ(Warnings("image=48"), "");
  EXPECT_THAT(Warnings("image=128"),
              HasSubstr("the elements of `maps` overlap: each takes 128 bytes, and their stride "
                        "is 64"));
}

}  // namespace
}  // namespace glslang_ext::test
