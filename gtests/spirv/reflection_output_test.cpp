#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "Driver/inspect.h"
#include "gtests/support/assembly.h"
#include "gtests/support/compute_job.h"
#include "gtests/support/process.h"

namespace glslang_ext {
namespace {

using nlohmann::json;
using test::Assembly;
using ::testing::HasSubstr;

// heap { uint count; Buffer data; } at 64, over an array `maps` of two images.
Assembly Sample() {
  return {.names = R"(OpName %Heap "heap"
                      OpMemberName %Heap 0 "count"
                      OpMemberName %Heap 1 "data"
                      OpName %maps "maps"
                      OpName %Data "Data"
                      OpMemberName %Data 0 "position"
                   )",
          .annotations = R"(OpDecorate %bytes ArrayStride 16
                            OpDecorateId %maps ArrayStrideIdEXT %image_size
                            OpMemberDecorate %Heap 0 Offset 0
                            OpMemberDecorateIdEXT %Heap 1 OffsetIdEXT %buffer_size
                            OpMemberDecorate %Data 0 Offset 0)",
          .globals = R"(%bytes = OpTypeRuntimeArray %uint
                        %maps = OpTypeArray %image %2u
                        %Heap = OpTypeStruct %uint %storage_slot
                        %Data = OpTypeStruct %vec3)",
          .body = R"(%moved = OpUntypedAccessChainKHR %heap_ptr %bytes %resource_heap %4u
                     %slot = OpUntypedAccessChainKHR %heap_ptr %Heap %moved %1u
                     %data = OpBufferPointerEXT %storage_ptr %slot
                     %value = OpLoad %Data %data
                     %map_slot = OpUntypedAccessChainKHR %heap_ptr %maps %resource_heap %1u
                     %map = OpLoad %image %map_slot
                     OpImageWrite %map %texel %1u)"};
}

test::Finished RunInspect(const Assembly& assembly, std::vector<std::string> arguments) {
  const test::TemporaryFolder folder;
  test::WriteText(folder / "a.comp.spv", test::Pack(assembly.Words()));
  arguments.insert(arguments.begin(), {"inspect", "a.comp.spv"});
  return test::RunCompiler(arguments, folder.path());
}

TEST(Json, HasTheDocumentedKeys) {
  const json document = json::parse(RunInspect(Sample(), {"--json"}).out);
  EXPECT_EQ(document["version"], 1);
  const json& entry = document["entry_points"][0];
  EXPECT_EQ(entry["name"], "main");
  EXPECT_EQ(entry["stage"], "compute");
  EXPECT_EQ(entry["storage_size"], 16);
  EXPECT_EQ(entry["workgroup_size"], json::parse("[1, 1, 1]"));
  EXPECT_EQ(entry["resources"][0], json::parse(R"({
    "name": "maps", "kind": "storage_image", "access": "write", "heap": "resource", "offset": 0,
    "stride": "image", "dimensions": [{"length": 2, "stride": "image"}], "format": "R32ui",
    "type": "uimage2D"})"));
  EXPECT_EQ(entry["resources"][2], json::parse(R"({
    "name": "heap.data", "kind": "storage_buffer", "access": "read", "heap": "resource",
    "offset": "buffer + 64", "heap_offset": 64, "type": "Data", "size": 16, "size_no_padding": 12,
    "members": [{"name": "position", "offset": 0, "type": "vec3", "size": 12,
                 "size_no_padding": 12}]})"));
}

TEST(Json, HasNumbersWhereTheSizesSettleThem) {
  const json resources =
      json::parse(RunInspect(Sample(), {"--json", "--descriptor-sizes", "buffer=8"})
                      .out)["entry_points"][0]["resources"];
  EXPECT_EQ(resources[0]["stride"], "image");
  EXPECT_EQ(resources[2]["offset"], 72);
}

TEST(Text, MapsPaddingAndOverlaps) {
  EXPECT_THAT(RunInspect(Sample(), {"--descriptor-sizes=buffer=16,image=40"}).out, HasSubstr(R"(
Map of the resource heap
  START  END  CONTENTS    NOTE
  0      80   maps        40 bytes each; overlaps heap
  64     68   heap.count  overlaps maps
  68     80   (padding)   12 bytes
  80     96   heap.data
)"));
  EXPECT_THAT(RunInspect(Sample(), {}).out,
              HasSubstr("Map of the resource heap, supposing buffer=16, image=64"));
}

TEST(InspectCommand, ListsTheStructsBehindBufferReferences) {
  const test::TemporaryFolder folder;
  test::WriteText(folder / "a.comp", R"(#version 460
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_buffer_reference : require
struct Light { vec3 at; float power; };
layout(buffer_reference) buffer Never;
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; Light lights[]; };
layout(buffer_reference) buffer Loose { int count; };
layout(push_constant) uniform Push { Node first; Never never; uvec2 address; };
void main() { Light light = first.next.lights[1]; Loose(address).count = int(light.power); })");
  const auto inspect = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"inspect", "a.comp"});
    return test::RunCompiler(arguments, folder.path()).out;
  };
  const json structs = json::parse(inspect({"--json"}))["buffer_references"];
  ASSERT_EQ(structs.size(), 2);
  EXPECT_EQ(structs[0]["name"], "Node");
  EXPECT_EQ(structs[0]["members"][0]["type"], "Node*");
  EXPECT_EQ(structs[0]["runtime_array"], json::parse(R"({"offset": 16, "stride": 16})"));
  EXPECT_EQ(structs[1]["name"], "Loose");
  EXPECT_THAT(inspect({}), HasSubstr("Buffer reference Loose"));
  EXPECT_THAT(inspect({"--header", "--prefix", "a"}),
              ::testing::AllOf(HasSubstr("typedef a_Light a_Node_lights_element;"),
                               HasSubstr("GLSLANG_EXT_ASSERT(sizeof(a_Loose) == 4);")));
}

TEST(InspectCommand, ExplainsAFaultyCommandLine) {
  for (const char* sizes : {"buffer", "buffer=0", "texture=8", "image=8,", "image=4294967296"}) {
    EXPECT_THAT(RunInspect(Sample(), {"--descriptor-sizes", sizes}).err, HasSubstr("will not do"));
  }
  const test::Finished both = RunInspect(Sample(), {"--json", "--header"});
  EXPECT_EQ(both.status, 1);
  EXPECT_EQ(both.out, "");
}

// Compiles and runs the body of a `main` after the header, as C11 and as C++17.
void ExpectRuns(const Assembly& assembly, const std::string& body) {
  const test::TemporaryFolder folder;
  const std::string header = RunInspect(assembly, {"--header"}).out;
  test::WriteText(folder / "a.h", header);
  test::WriteText(folder / "other.h",
                  *ReflectionAsHeader(*spirv::Inspect(assembly.Words()), "2nd"));
  test::WriteText(folder / "main.c",
                  "#include <assert.h>\n#include \"a.h\"\n#include \"a.h\"\n#include \"other.h\"\n"
                  "int main(void) {\n" +
                      body + "\nreturn 0;\n}\n");
  for (const auto& [language, standard] : {std::pair("c", "-std=c11"), {"c++", "-std=c++17"}}) {
    const test::Finished compiled =
        test::RunProgram({GLSLANG_EXT_CXX_COMPILER, "-x", language, standard, "-Wall", "-Wextra",
                          "-pedantic", "-Werror", "main.c", "-o", "main"},
                         folder.path());
    ASSERT_EQ(compiled.err, "") << header;
    EXPECT_EQ(test::RunProgram({folder / "main"}, folder.path()).status, 0) << header;
  }
}

TEST(Header, ComputesOffsetsAndStrides) {
  ExpectRuns(Sample(), R"(
    const glslang_ext_descriptor_sizes sizes = {24, 48, 8};
    assert(a_comp_heap_count_offset(sizes) == 64);
    assert(a_comp_heap_data_offset(sizes) == 88);
    assert(shader_2nd_maps_stride(sizes) == 48);
    assert(sizeof(a_comp_Data) == 16);)");
}

Assembly WithBuffer(const std::string& names, const std::string& annotations,
                    const std::string& globals) {
  return {.names = "OpName %Data \"Data\"\n" + names,
          .annotations = annotations,
          .globals = globals + "\n%buffer = OpUntypedVariableKHR %storage_ptr StorageBuffer %Data",
          .body = "%copy = OpCopyObject %storage_ptr %buffer"};
}

TEST(Header, LaysOutAwkwardData) {
  ExpectRuns(WithBuffer(R"(OpMemberName %Data 0 "wide"
                           OpMemberName %Data 1 "rows"
                           OpMemberName %Data 2 "tight"
                           OpMemberName %Data 3 "next"
                           OpMemberName %Data 4 "rest")",
                        R"(OpDecorate %wide ArrayStride 16
                           OpDecorate %rest ArrayStride 16
                           OpMemberDecorate %Tight 0 Offset 0
                           OpMemberDecorate %Tight 1 Offset 8
                           OpMemberDecorate %Data 0 Offset 16
                           OpMemberDecorate %Data 1 Offset 64
                           OpMemberDecorate %Data 1 RowMajor
                           OpMemberDecorate %Data 1 MatrixStride 16
                           OpMemberDecorate %Data 2 Offset 96
                           OpMemberDecorate %Data 3 Offset 108
                           OpMemberDecorate %Data 4 Offset 112)",
                        R"(%double = OpTypeFloat 64
                           %wide = OpTypeArray %float %3u
                           %rows = OpTypeMatrix %vec2 3
                           %Tight = OpTypeStruct %double %int
                           %rest = OpTypeRuntimeArray %vec3
                           %Data = OpTypeStruct %wide %rows %Tight %int %rest)"),
             R"(assert(offsetof(a_comp_Data, wide[2].value) == 48);
                assert(offsetof(a_comp_Data, rows[1][2]) == 88);
                assert(offsetof(a_comp_Data, tight.member_1) == 104);
                assert(offsetof(a_comp_Data, next) == 108);
                assert(sizeof(a_comp_Data) == a_comp_Data_rest_offset);
                assert(sizeof(a_comp_Data_rest_element) == 16);)");
}

constexpr const char* kHostileNames[] = {"class",       "new",
                                         "class_",      "NULL",
                                         "uint32_t",    "UINT32_MAX",
                                         "padding",     "__LINE__",
                                         "_Bool",       "9lives",
                                         "a_comp_Data", "GLSLANG_EXT_ASSERT",
                                         "a.b",         "a_b",
                                         "*/ oops /*",  "end\\\\",
                                         "end?\?/",     "line\n#error oops",
                                         "\xff\xfe",    "\\\"},",
                                         "\x1b[2Jwipe", "GLSLANG_EXT_HEADER_a_comp"};

// Each is a member of the buffer, and the name of that member's struct.
Assembly WithHostileNames() {
  std::string names;
  std::string annotations;
  std::string globals;
  std::string members;
  for (size_t i = 0; i < std::size(kHostileNames); ++i) {
    const std::string n = std::to_string(i);
    const std::string quoted = std::string(" \"") + kHostileNames[i] + "\"\n";
    names += "OpMemberName %Data " + n + quoted + "OpName %s" + n + quoted;
    annotations += "OpMemberDecorate %Data " + n + " Offset " + std::to_string(8 * i) + "\n";
    globals += "%s" + n + " = OpTypeStruct %int\n";
    members += " %s" + n;
  }
  return WithBuffer(names, annotations, globals + "%Data = OpTypeStruct" + members);
}

TEST(Header, AnyNameYieldsAnIdentifier) {
  ExpectRuns(WithHostileNames(), R"(assert(offsetof(a_comp_Data, class_) == 0);
                                    assert(offsetof(a_comp_Data, new_) == 8);
                                    assert(offsetof(a_comp_Data, padding) == 48);)");
}

TEST(Header, AnyNameYieldsAFunction) {
  Assembly assembly = Sample();
  assembly.names += "OpName %maps \"heap/data\\\\\"";
  ExpectRuns(assembly, R"(const glslang_ext_descriptor_sizes sizes = {16, 64, 32};
                          assert(a_comp_heap_data_offset(sizes) == 0);
                          assert(a_comp_heap_data_2_offset(sizes) == 80);)");
}

TEST(Json, NoNameBreaksOutOfItsString) {
  const json members = json::parse(
      RunInspect(WithHostileNames(), {"--json"}).out)["entry_points"][0]["resources"][0]["members"];
  ASSERT_EQ(members.size(), std::size(kHostileNames));
  EXPECT_EQ(members[17]["name"], "line\n#error oops");
  EXPECT_EQ(members[19]["name"], "\"},");
}

TEST(Text, NoNameReachesTheTerminalRaw) {
  const std::string text = RunInspect(WithHostileNames(), {}).out;
  EXPECT_THAT(text, HasSubstr("\\x1b[2Jwipe"));
  EXPECT_EQ(text.find('\x1b'), std::string::npos);
}

}  // namespace
}  // namespace glslang_ext
