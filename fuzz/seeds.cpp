#include "fuzz/seeds.h"

#include "fuzz/shader_input.h"
#include "fuzz/targets.h"
#include "glslang-ext/api/files.h"
#include "gtests/support/modules.h"
#include "gtests/support/process.h"

namespace glslang_ext::fuzz {
namespace {

using Text = std::string_view;
using Seeds = std::vector<std::string>;

constexpr Text kHeapPrologue =
    "#version 460\n"
    "#extension GL_EXT_structured_descriptor_heap : enable\n"
    "#extension GL_EXT_nonuniform_qualifier : enable\n"
    "#extension GL_EXT_buffer_reference2 : enable\n"
    "#extension GL_EXT_scalar_block_layout : enable\n"
    "#extension GL_EXT_samplerless_texture_functions : enable\n"
    "#extension GL_EXT_shader_explicit_arithmetic_types : enable\n";

// The tests' own macros need a header that takes longer to validate than most shaders.
constexpr Text kShortMacros = "#define PUT(x) (x)\n#define V(x) (x)\n";

std::string PathOf(Text name) { return GLSLANG_EXT_SOURCE_DIR "/" + std::string(name); }

// Each part of `text` that stands between `open` and `close`.
Seeds Between(Text open, Text close, Text text) {
  Seeds parts;
  for (size_t at = 0; (at = text.find(open, at)) != Text::npos;) {
    at += open.size();
    parts.emplace_back(text.substr(at, text.find(close, at) - at));
  }
  return parts;
}

Seeds RawStringsIn(Text folder) {
  Seeds strings;
  for (const std::string& name : test::ListFiles(PathOf(folder))) {
    const Seeds parts = Between("R\"(", ")\"", test::ReadText(PathOf(folder) + name));
    strings.insert(strings.end(), parts.begin(), parts.end());
  }
  return strings;
}

std::string AsInput(Text stage, const std::string& source) {
  std::string input(kFlagsMarker);
  input.append(" -S ").append(stage).append(" --target-env vulkan1.3");
  for (const std::string& flag : test::FlagsIn(source)) input += ' ' + flag;
  return input + '\n' + source;
}

void AddShadersIn(Text folder, Seeds& seeds) {
  for (const std::string& name : test::ListFiles(PathOf(folder))) {
    const std::optional<Stage> stage = StageFromFileName(name);
    if (!stage) continue;
    const std::string source = test::ReadText(PathOf(folder) + name);
    std::string& seed = seeds.emplace_back(AsInput(StageSuffix(*stage), source));
    for (const std::string& header : Between("#include \"", "\"", source)) {
      const std::optional<IncludedFile> file = ReadSourceFile(PathOf(folder) + header);
      if (!file) continue;
      seed.append(kFileMarker).append(header + '\n');
      seed.append(header == "put.glsl" ? kShortMacros : file->text);
    }
  }
}

void AddDiagnosticCases(Seeds& seeds) {
  const std::string cases = test::ReadText(PathOf("gtests/diagnostics.txt"));
  for (const std::string& each : Between("\n== ", "\n== ", cases)) {
    const std::string heading = each.substr(0, each.find('\n')) + ' ';
    std::string source = heading.find(" es ") == Text::npos ? "#version 460" : "#version 310 es";
    for (const std::string& name : Between(" GL_", " ", heading)) {
      source += "\n#extension GL_" + name + " : require";
    }
    source += each.substr(heading.size() - 1) + '\n';
    if (source.find(" main") == Text::npos) source += "void main() {}\n";
    seeds.push_back(AsInput(Between(" ", " ", heading).front(), source));
  }
}

// A copy of each heap shader, in the two forms by turns.
void AddEmulatedCopies(Seeds& seeds) {
  bool is_typed = false;
  for (size_t i = 0, count = seeds.size(); i < count; ++i) {
    if (seeds[i].find("_descriptor_heap") == Text::npos) continue;
    is_typed = !is_typed;
    std::string copy = seeds[i];
    copy.insert(kFlagsMarker.size(), is_typed ? " --emulate-heaps typed --heap-set 3"
                                              : " --emulate-heaps mutable --heap-slot 4");
    seeds.push_back(std::move(copy));
  }
}

Seeds Shaders() {
  Seeds seeds;
  for (const Text folder : {"Test/", "examples/", "gtests/execution/", "gtests/differential/seeds/",
                            "gtests/differential/heap_seeds/"}) {
    AddShadersIn(folder, seeds);
  }
  AddDiagnosticCases(seeds);
  for (const std::string& source : RawStringsIn("gtests/")) {
    const bool is_whole = source.find("#version") != Text::npos;
    seeds.push_back(AsInput(
        "comp", is_whole ? source : std::string(kHeapPrologue).append(kShortMacros) + source));
  }
  AddEmulatedCopies(seeds);
  return seeds;
}

// The preprocessor's tests hold their sources in ordinary string literals.
Seeds Directives() {
  Seeds seeds;
  const std::string tests = test::ReadText(PathOf("gtests/preprocessor_test.cpp"));
  for (std::string& source : Between("\"#", "\"", tests)) {
    for (size_t at = 0; (at = source.find("\\n", at)) != Text::npos;) source.replace(at, 2, "\n");
    seeds.push_back((source.starts_with("version") ? "#" : "#version 460\n#") + source + '\n');
  }
  for (const Text folder : {"Test/", "examples/"}) AddShadersIn(folder, seeds);
  return seeds;
}

Seeds Modules() {
  Seeds seeds;
  for (const std::string& source : Shaders()) {
    std::optional<ShaderInput> input = ReadShaderInput(source);
    for (const bool is_legacy : {false, true}) {
      if (!input) continue;
      input->options.legacy_heap_blocks = is_legacy;
      const std::vector<uint32_t> words = Compile(input->shader, input->options).module;
      const std::string bytes(reinterpret_cast<const char*>(words.data()),
                              words.size() * sizeof(uint32_t));
      if (!bytes.empty() && (seeds.empty() || seeds.back() != bytes)) seeds.push_back(bytes);
    }
  }
  return seeds;
}

Seeds Manifests() {
  Seeds seeds = Between("```jsonc\n", "```", test::ReadText(PathOf("docs/build.md")));
  seeds.push_back(test::ReadText(PathOf("benchmark/permutations/tenth.json")));
  seeds.push_back(test::ReadText(PathOf("examples/renderer/shaders.json")));
  for (const std::string& part : RawStringsIn("gtests/batch/")) {
    const bool is_whole = part.find("\"version\"") != Text::npos;
    seeds.push_back(is_whole ? part : R"({"version": 1, "shaders": [)" + part + "]}");
  }
  return seeds;
}

// Of one to three entries, each whole and cut short.
Seeds Packs() {
  const test::TemporaryFolder folder;
  test::WriteText(folder / "a.vert", "#version 450\nvoid main() { gl_PointSize = 1 A; }\n");
  Seeds seeds;
  for (const std::string macros :
       {R"("A": [""])", R"("A": ["", "+1"])", R"("A": [""], "B": [null, 1, 2])"}) {
    test::WriteText(
        folder / "m.json",
        R"({"version": 1, "shaders": [{"source": "a.vert", "permutations": {)" + macros + "}}]}");
    test::RunCompiler({"build", "m.json", "-o", "out", "--pack", "pack", "--", "-g0"},
                      folder.path());
    const std::string pack = test::ReadText(folder / "pack");
    for (size_t eighths = 1; eighths <= 8; ++eighths)
      seeds.push_back(pack.substr(0, pack.size() * eighths / 8));
  }
  return seeds;
}

}  // namespace

Seeds SeedsFor(Text target) {
  if (target == "preprocessor") return Directives();
  if (target == "compile") return Shaders();
  if (target == "pack") return Packs();
  return target == "module" ? Modules() : Manifests();
}

}  // namespace glslang_ext::fuzz
