#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "Driver/batch/digest.h"
#include "Driver/platform/folder.h"
#include "gtests/support/process.h"

namespace glslang_ext::test {

using Strings = std::vector<std::string>;
using Tree = std::map<std::string, batch::Digest>;

constexpr const char* kBlur = R"(#version 450
#include "weights.glsl"
layout(binding = 0) buffer Pixels { float values[]; };
void main() {
  values[0] = values[RADIUS] * kWeight;
#ifdef HDR
  values[1] = 8.0;
#endif
}
)";
constexpr const char* kBlurEntry =
    R"({"source": "blur.comp", "permutations": {"RADIUS": ["1", "2"], "HDR": [null, "1"]}})";
constexpr const char* kPlainEntry = R"({"source": "post/copy.vert"})";

inline std::string ManifestOf(const std::string& shaders,
                              const std::string& flags = R"("-Iinclude")") {
  return R"({"version": 1, "flags": [)" + flags + "],\n\"shaders\": [\n" + shaders + "]}";
}

// Of blur.comp, with RADIUS from 1 to `count`.
inline std::string ManyRadii(int count) {
  std::string values = "1";
  for (int i = 2; i <= count; ++i) values += ", " + std::to_string(i);
  return ManifestOf(R"({"source": "blur.comp", "output": "r{RADIUS}/blur.spv",
                        "permutations": {"RADIUS": [)" +
                    values + "]}}");
}

// A folder with shaders and a manifest in src/, which is built into out/.
class BuildTest : public ::testing::Test {
 protected:
  BuildTest() {
    Write("src/blur.comp", kBlur);
    Write("src/include/weights.glsl", "const float kWeight = 0.5;\n");
    Write("src/post/copy.vert", "#version 450\nvoid main() { gl_Position = vec4(1.0); }\n");
    SetManifest(ManifestOf(std::string(kBlurEntry) + ",\n" + kPlainEntry));
  }

  void Write(const std::string& name, std::string_view text) { WriteText(folder_ / name, text); }
  std::string Read(const std::string& name) { return ReadText(folder_ / name); }
  void SetManifest(std::string_view text) { Write("src/m.json", text); }
  Finished Run(Strings words) { return RunCompiler(std::move(words), folder_.path()); }

  // `script` calls the compiler "$0".
  Finished RunInShell(const std::string& script, Strings before = {}) {
    before.insert(before.end(), {"sh", "-c", script, GLSLANG_EXT_EXECUTABLE});
    return RunProgram(before, folder_.path());
  }

  Finished Build(Strings flags = {}) {
    flags.insert(flags.begin(), {"build", "src/m.json", "-o", "out"});
    return Run(flags);
  }

  // The modules that a build, which must succeed, compiles.
  Strings Built(Strings flags = {}) {
    const Finished finished = Build(std::move(flags));
    EXPECT_EQ(finished.status, 0) << finished.err;
    Strings names;
    const std::string& out = finished.out;
    for (size_t at = 0; (at = out.find("] built ", at)) != std::string::npos;) {
      at += std::string_view("] built ").size();
      names.push_back(out.substr(at, out.find('\n', at) - at));
    }
    std::sort(names.begin(), names.end());
    return names;
  }

  // Folders too, and the build's own files.
  Tree TreeOf(const std::string& name) {
    Tree tree;
    for (const std::string& entry : platform::ListFolder(folder_ / name).value_or(Strings())) {
      const std::string path = name + '/' + entry;
      tree[entry] = batch::DigestOfFile({folder_ / path, platform::OpenMode::kReadAtOnce});
      for (const auto& [inner, digest] : TreeOf(path)) tree[entry + '/' + inner] = digest;
    }
    return tree;
  }

  Tree Modules(const std::string& name = "out") {
    Tree tree = TreeOf(name);
    std::erase_if(tree, [](const auto& it) { return !it.first.ends_with(".spv"); });
    return tree;
  }

  Strings ModuleNames() {
    Strings names;
    for (const auto& [name, digest] : Modules()) names.push_back(name);
    return names;
  }

  Tree CleanBuild(Strings flags = {}) {
    RemoveTree(folder_ / "clean");
    flags.insert(flags.end(), {"-o", "clean"});
    EXPECT_EQ(Build(flags).status, 0);
    return TreeOf("clean");
  }

  std::string CompileAlone(Strings words) {
    words.insert(words.end(), {"-V", "-o", "../alone"});
    EXPECT_EQ(RunCompiler(words, folder_ / "src").status, 0);
    return Read("alone");
  }

  void ExpectWholeModules(const Tree& earlier, const Tree& later) {
    for (const auto& [name, digest] : Modules()) {
      EXPECT_TRUE((earlier.contains(name) && earlier.at(name) == digest) ||
                  (later.contains(name) && later.at(name) == digest))
          << name;
    }
  }

  TemporaryFolder folder_;
};

}  // namespace glslang_ext::test
