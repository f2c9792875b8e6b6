// Every name under which the product reports a diagnostic must have a test.

#include <gmock/gmock.h>

#include <cctype>
#include <filesystem>
#include <map>
#include <set>
#include <sstream>

#include "gtests/support/process.h"
#include "gtests/support/source_tree.h"

namespace glslang_ext::test {
namespace {

namespace fs = std::filesystem;
using Text = std::string_view;
using Names = std::set<std::string>;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// The string literals, up to the end of the statement that `code` starts in.
std::vector<Text> LiteralsOfStatement(Text code) {
  std::vector<Text> literals;
  for (size_t at = 0; (at = code.find_first_of("\";", at)) != Text::npos && code[at] == '"';) {
    const size_t first = ++at;
    while (at < code.size() && code[at] != '"') at += code[at] == '\\' ? 2 : 1;
    literals.push_back(code.substr(first, at++ - first));
  }
  return literals;
}

bool IsName(Text literal) {
  return !literal.empty() && std::islower(static_cast<unsigned char>(literal[0])) != 0 &&
         literal.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == Text::npos;
}

// A name is the first literal of a report, or is chosen beforehand in a variable called `name`.
Names NamesReportedIn(Text code) {
  Names names;
  for (const Text opening : {"Error(", "Warning(", "{severity, ", "string_view name = "}) {
    for (size_t at = 0; (at = code.find(opening, at)) != Text::npos;) {
      at += opening.size();
      if (code.substr(at).starts_with(')')) continue;
      for (const Text literal : LiteralsOfStatement(code.substr(at))) {
        if (IsName(literal)) names.emplace(literal);
        if (!opening.ends_with("= ")) break;
      }
    }
  }
  return names;
}

// Each with the files that report it.
std::multimap<std::string, std::string> ReportedNames() {
  std::multimap<std::string, std::string> names;
  for (const std::string& folder : ProductFolders()) {
    for (const auto& [path, code] : FilesUnder(folder, {".cpp", ".h"})) {
      for (const std::string& name : NamesReportedIn(code)) names.emplace(name, path);
    }
  }
  return names;
}

Names NamesWithACase() {
  Names names;
  std::istringstream lines(ReadText(GLSLANG_EXT_SOURCE_DIR "/gtests/diagnostics.txt"));
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("== ")) names.insert(line.substr(3, line.find(' ', 3) - 3));
  }
  return names;
}

// The others' diagnostics take more than a few lines of GLSL: a file, a flag, or megabytes.
bool IsInTheChecker(Text path) {
  return path.starts_with("glslang-ext/") && !path.starts_with("glslang-ext/base/") &&
         !path.starts_with("glslang-ext/preprocessor/");
}

TEST(DiagnosticNamesTest, EachHasATest) {
  const Names cases = NamesWithACase();
  std::string tests;
  for (const auto& [path, text] : FilesUnder("gtests", {"_test.cpp"})) tests += text;
  for (const auto& [path, text] : FilesUnder("Test/baseResults", {".out"})) tests += text;

  for (const auto& [name, path] : ReportedNames()) {
    if (cases.contains(name)) continue;
    if (IsInTheChecker(path)) {
      ADD_FAILURE() << path << " reports `" << name << "`, which has no case in diagnostics.txt";
    } else if (tests.find('"' + name + '"') == Text::npos &&
               tests.find('[' + name + ']') == Text::npos) {
      ADD_FAILURE() << path << " reports `" << name << "`, which no test or baseline expects";
    }
  }
}

// Otherwise a new way to write a report would escape the demand above.
TEST(DiagnosticNamesTest, EachThatIsKnownToOccurIsFoundInTheSources) {
  Names known = NamesWithACase();
  for (const auto& [path, text] : FilesUnder("Test/baseResults", {".out"})) {
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
      if (line.find(": error: ") == Text::npos && line.find(": warning: ") == Text::npos) continue;
      const size_t first = line.rfind('[') + 1;
      known.insert(line.substr(first, line.size() - 1 - first));
    }
  }
  const auto reported = ReportedNames();
  for (const std::string& name : known) EXPECT_TRUE(reported.contains(name)) << name;
}

TEST(DiagnosticNamesTest, AreFoundInEachFormOfReport) {
  EXPECT_THAT(NamesReportedIn(R"(
                c.Error(Join(a, b),
                        "a-1", "no \"{}\"; none", "argument");
                c.Warning(span, "b", "");
                translation.AddError(file, "c", text);
                all.push_back({severity, "d", span});
                const std::string_view name = is_late ? "e" : "f";
                translation.AddError(file, name, "not a name");
                Check(types.Error(), "argument");)"),
              ElementsAre("a-1", "b", "c", "d", "e", "f"));
}

// No shader causes these two: they need an installation that lacks the bridge to glslang.
TEST(DiagnosticNamesTest, OfAMissingBridge) {
  const TemporaryFolder folder;
  WriteText(folder / "a.comp", "#version 460\nvoid main() {}\n");
  WriteText(folder / "vendor.comp",
            "#version 460\n#extension GL_AMD_gcn_shader : require\nvoid main() { timeAMD(); }\n");
  const fs::path built = GLSLANG_EXT_BINARY_DIR;
  for (const fs::path& file : {built / "bin/glslc-ext", fs::path(GLSLANG_EXT_VALIDATOR_LIBRARY)}) {
    const fs::path copy = folder.path() / file.lexically_relative(built);
    fs::create_directories(copy.parent_path());
    fs::copy(file, copy);
  }
  const std::string program = folder / "bin/glslc-ext";
  EXPECT_THAT(RunProgram({program, "vendor.comp"}, folder.path()).err, HasSubstr("[no-glslang]"));
  EXPECT_THAT(
      RunProgram({program, "-O", "--optimizer", "spirv-tools", "a.comp"}, folder.path()).err,
      HasSubstr("[optimizer-failed]"));
}

}  // namespace
}  // namespace glslang_ext::test
