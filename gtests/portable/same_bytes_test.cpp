// Every build of ours, whatever its system, processor and C++ compiler, must write the same bytes.
// Test/digests.txt has them for the shaders in Test/. With GLSLANG_EXT_UPDATE_BASELINES set, this
// program rewrites it.

#include <gmock/gmock.h>

#include "Driver/batch/digest.h"
#include "Driver/batch/json.h"
#include "gtests/support/process.h"
#include "gtests/support/test_shaders.h"

namespace glslang_ext::test {
namespace {

constexpr const char* kDigestsPath = GLSLANG_EXT_SOURCE_DIR "/Test/digests.txt";
constexpr const char* kVariants[] = {"-Od", "-O", "-Os", "-gVS"};

// A copy of Test/ with a manifest, so that one process compiles it all.
void CopyShaders(const TemporaryFolder& folder) {
  for (const std::string& name : ListFiles(kTestShaderFolder)) {
    WriteText(folder / name, ReadText(kTestShaderFolder + name));
  }
  std::string entries;
  for (const std::string& name : ListTestShaders()) {
    std::string flags;
    for (const std::string& flag : FlagsOfTestShader(ReadText(folder / name))) {
      flags += (flags.empty() ? "" : ", ") + batch::QuoteJson(flag);
    }
    // A build has no diagnostics in JSON.
    if (flags.find("--diagnostics-format") != std::string::npos) continue;
    entries += (entries.empty() ? "" : ",\n") + (R"({"source": ")" + name);
    entries += R"(", "flags": [)" + flags + "]}";
  }
  WriteText(folder / "manifest.json", R"({"version": 1, "shaders": [)" + entries + "]}");
}

std::string ShortDigest(const std::string& bytes) {
  return ' ' + (bytes.empty() ? "-" : batch::DigestOf(bytes).Hex().substr(0, 8));
}

TEST(SameBytes, ModulesHeadersReflectionIndexAndDiagnostics) {
  const TemporaryFolder folder;
  CopyShaders(folder);
  std::string text =
      "# For -Od, -O, -Os and -gVS: a digest of the module with its header and reflection.\n";
  std::string indexes = "index.json";
  std::string diagnostics = "diagnostics";
  for (const std::string variant : kVariants) {
    const Finished finished =
        RunCompiler({"build", "manifest.json", "-o", "out" + variant, "--quiet", "--header",
                     "--reflection", "--front-end", "native", "--", variant},
                    folder.path());
    ASSERT_EQ(finished.status, 2) << "some of the shaders are meant to fail\n" << finished.err;
    indexes += ShortDigest(ReadText(folder / ("out" + variant + "/index.json")));
    diagnostics += ShortDigest(finished.err);
  }
  text += indexes + '\n' + diagnostics + '\n';
  for (const std::string& name : ListTestShaders()) {
    if (name.starts_with("fail_")) continue;
    text += name;
    for (const std::string variant : kVariants) {
      const std::string module = folder / ("out" + variant + '/' + name + ".spv");
      text += ShortDigest(ReadText(module) + ReadText(module + ".h") + ReadText(module + ".json"));
    }
    text += '\n';
  }
  if (IsUpdatingBaselines()) WriteText(kDigestsPath, text);
  EXPECT_EQ(ReadText(kDigestsPath), text)
      << "If the change is meant, run this on Linux with GLSLANG_EXT_UPDATE_BASELINES=1";
}

}  // namespace
}  // namespace glslang_ext::test
