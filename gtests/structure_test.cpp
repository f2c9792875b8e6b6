// Holds the sources to the layering in docs/architecture.md, and to one type for each name.

#include <gmock/gmock.h>

#include <algorithm>
#include <span>
#include <sstream>

#include "gtests/support/source_tree.h"

namespace glslang_ext::test {
namespace {

using Text = std::string_view;
using Faults = std::vector<std::string>;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Layer {
  Text folder;
  int level;  // A layer includes itself and those of a lower level.
};

// A file belongs to the first folder here that holds it.
constexpr Layer kLayers[] = {
    {"glslang-ext/api/", 0},
    {"glslang-ext/base/", 1},
    {"glslang-ext/types/", 2},
    {"glslang-ext/builtins/", 3},
    {"glslang-ext/preprocessor/", 4},
    {"glslang-ext/ast/", 5},
    {"glslang-ext/check/", 6},
    {"glslang-ext/link/", 6},
    {"glslang-ext/parser/", 7},
    {"glslang-ext/index/", 8},
    {"SPIRV/module/", 8},
    {"SPIRV/analysis/", 9},
    {"SPIRV/ir/", 10},
    {"SPIRV/opt/", 11},
    {"SPIRV/validate/", 12},
    {"SPIRV/inspect/", 12},
    {"SPIRV/rewrite/", 12},
    {"SPIRV/link/", 13},
    {"SPIRV/emit/", 13},
    {"Bridge/", 14},
    {"Driver/platform/", 15},
    {"Driver/shaderc/", 18},
    {"Driver/", 16},
    {"StandAlone/", 17},
};

// Installed for users of the first release.
constexpr Text kForwardingHeaders[] = {"glslang-ext/base/result.h", "glslang-ext/base/target.h",
                                       "glslang-ext/preprocessor/include.h"};

// How the headers start that are the same on every system, beside those of standard C++.
constexpr Text kPortableHeaders[] = {"fast_float/", "fmt/",     "glslang/",     "nlohmann/",
                                     "sanitizer/",  "spirv/",   "spirv-tools/", "stdbool.h",
                                     "stddef.h",    "stdint.h", "xxhash.h"};

bool StartsWithAny(Text text, std::span<const Text> starts) {
  return std::any_of(starts.begin(), starts.end(),
                     [&](Text start) { return text.starts_with(start); });
}

const Layer* LayerOf(Text path) {
  if (path.find("..") != Text::npos) return nullptr;
  for (const Layer& layer : kLayers) {
    if (path.starts_with(layer.folder)) return &layer;
  }
  return nullptr;
}

// Empty if `from` may include `header`.
Text ObjectionTo(const Layer& from, Text header, bool is_quoted) {
  const Layer* to = LayerOf(header);
  if (to == nullptr && is_quoted) return "which is in no layer";
  if (to == nullptr) {
    const bool is_portable =
        header.find('.') == Text::npos || StartsWithAny(header, kPortableHeaders);
    return is_portable || from.folder == "Driver/platform/" ? "" : "a system header";
  }
  if (StartsWithAny(header, kForwardingHeaders)) return "which only forwards to glslang-ext/api";
  if (to == &from) return "";
  if (to->level >= from.level) return "which is not in a lower layer";
  const bool is_tree = to->folder == "glslang-ext/ast/";
  if (is_tree && !from.folder.starts_with("glslang-ext/") && from.folder != "SPIRV/emit/") {
    return "but only the emitter sees the tree";
  }
  const bool makes_tree = to->folder == "glslang-ext/check/" ||
                          to->folder == "glslang-ext/parser/" || to->folder == "glslang-ext/index/";
  return makes_tree && from.folder.starts_with("SPIRV/") ? "but only the driver parses" : "";
}

// Takes `start` and the spaces after it from `text`, if it is there.
bool Take(Text& text, Text start) {
  if (!text.starts_with(start)) return false;
  text.remove_prefix(std::min(text.find_first_not_of(' ', start.size()), text.size()));
  return true;
}

Faults WrongIncludes(const FileTexts& files) {
  Faults faults;
  for (const auto& [path, code] : files) {
    const Layer* from = LayerOf(path);
    if (from == nullptr) {
      faults.push_back(path + " is in no layer");
      continue;
    }
    std::istringstream lines(code);
    for (std::string line; std::getline(lines, line);) {
      Text rest = line;
      if (!Take(rest, "") || !Take(rest, "#") || !Take(rest, "include") || rest.empty()) continue;
      const std::string header(rest.substr(1, rest.find_first_of("\">", 1) - 1));
      const std::string objection(ObjectionTo(*from, header, rest[0] == '"'));
      if (!objection.empty()) faults.push_back(path + " includes " + header + ", " + objection);
    }
  }
  return faults;
}

// clang-format starts a line with a definition exactly when no class or function holds it.
Text TypeDefinedBy(Text line) {
  if (Take(line, "using ")) {
    const Text name = line.substr(0, line.find(' '));
    return line.substr(name.size()).starts_with(" =") ? name : "";
  }
  const bool is_enum = Take(line, "enum ");
  if (!Take(line, "struct ") && !Take(line, "class ") && !Take(line, "union ") && !is_enum) {
    return "";
  }
  if (line.starts_with("[[")) line.remove_prefix(line.find("]] ") + 3);
  const Text name = line.substr(0, line.find_first_of(" {"));
  const bool is_specialization = name.find('<') != Text::npos;
  const bool is_only_declared = line.ends_with(';') && line.find('{') == Text::npos;
  return is_specialization || is_only_declared || name == ":" ? "" : name;
}

// Whatever their namespaces: a reader does not see those.
Faults RepeatedTypeNames(const FileTexts& headers) {
  Faults faults;
  std::map<std::string, std::string> homes;
  for (const auto& [path, code] : headers) {
    std::istringstream lines(code);
    for (std::string line; std::getline(lines, line);) {
      const std::string name(TypeDefinedBy(line));
      if (name.empty()) continue;
      const std::string& home = homes.try_emplace(name, path).first->second;
      if (home != path) faults.push_back(name + " is defined in " + home + " and in " + path);
    }
  }
  return faults;
}

FileTexts ProductFiles(std::initializer_list<Text> endings) {
  FileTexts files;
  for (const std::string& folder : ProductFolders()) files.merge(FilesUnder(folder, endings));
  return files;
}

TEST(Structure, IncludesRunOneWay) {
  const FileTexts files = ProductFiles({".h", ".cpp", ".inc"});
  ASSERT_TRUE(files.contains("glslang-ext/check/checker.h"));
  EXPECT_THAT(WrongIncludes(files), IsEmpty());
}

TEST(Structure, EachKindOfWrongIncludeIsFound) {
  const struct {
    const char *file, *line, *fault;
  } cases[] = {
      {"glslang-ext/check/a.h", "#include \"glslang-ext/parser/parser.h\"", "not in a lower layer"},
      {"glslang-ext/api/a.h", "  #  include <glslang-ext/base/span.h>", "not in a lower layer"},
      {"SPIRV/inspect/a.h", "#include \"SPIRV/validate/finding.h\"", "not in a lower layer"},
      {"SPIRV/validate/a.h", "#include \"SPIRV/inspect/inspect.h\"", "not in a lower layer"},
      {"Driver/platform/a.h", "#include \"Driver/tools/tools.h\"", "not in a lower layer"},
      {"SPIRV/opt/a.h", "#include \"glslang-ext/ast/expr.h\"", "only the emitter"},
      {"Driver/a.h", "#include \"glslang-ext/ast/expr.h\"", "only the emitter"},
      {"SPIRV/emit/a.h", "#include \"glslang-ext/check/checker.h\"", "only the driver"},
      {"Driver/batch/a.h", "#include <unistd.h>  // For fsync.", "unistd.h, a system header"},
      {"StandAlone/a.h", "#include <sys/stat.h>", "a system header"},
      {"Driver/a.h", "#include \"glslang-ext/base/result.h\"", "only forwards"},
      {"Driver/a.h", "#include \"gtests/support/text.h\"", "which is in no layer"},
      {"Driver/a.h", "#include \"Driver/../StandAlone/depfile.h\"", "which is in no layer"},
      {"SPIRV/new/a.h", "", "a.h is in no layer"},
  };
  for (const auto& [file, line, fault] : cases) {
    EXPECT_THAT(WrongIncludes({{file, std::string("#include <vector>\n") + line}}),
                ElementsAre(HasSubstr(fault)))
        << file << ": " << line;
  }
}

TEST(Structure, NoTwoHeadersDefineOneTypeName) {
  FileTexts headers = ProductFiles({".h"});
  for (const Text folder : {"benchmark", "fuzz", "gtests"}) {
    headers.merge(FilesUnder(folder, {".h"}));
  }
  EXPECT_THAT(RepeatedTypeNames(headers), IsEmpty());
}

TEST(Structure, ARepeatedTypeNameIsFound) {
  const auto beside_a_struct = [](const char* code) {
    return RepeatedTypeNames({{"a.h", "struct Node {\n};"}, {"b.h", code}});
  };
  for (const char* code : {"struct Node {};", "class Node final : public Base {", "enum Node {",
                           "enum class Node : uint8_t { kA };", "using Node = int;", "union Node {",
                           "template <typename T>\nclass [[nodiscard]] Node {"}) {
    EXPECT_THAT(beside_a_struct(code), ElementsAre("Node is defined in a.h and in b.h")) << code;
  }
  for (const char* code : {"struct Node;", "struct Nodes {", "class Tree {\n  struct Node {",
                           "using tree::Node;", "// struct Node {"}) {
    EXPECT_THAT(beside_a_struct(code), IsEmpty()) << code;
  }
}

}  // namespace
}  // namespace glslang_ext::test
