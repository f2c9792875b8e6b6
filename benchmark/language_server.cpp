#include <fmt/format.h>

#include <cstdio>
#include <stdexcept>

#include "Driver/language_server/uri.h"
#include "benchmark/benchmarks.h"
#include "benchmark/statistics.h"
#include "gtests/language_server/client.h"

namespace glslang_ext::benchmark {
namespace {

using test::JsonText;

constexpr size_t kLines = 3000;
constexpr int kEdits = 10'000;
constexpr double kMostMilliseconds = 10;
constexpr double kMostGrowthMebibytes = 1;

constexpr std::string_view kStart = R"(#version 460
#extension GL_EXT_structured_descriptor_heap : require
#define SATURATE(x) clamp(x, 0.0, 1.0)
struct Light { vec3 direction; vec3 color; float power; };
resourceheap Scene { Light lights[8]; texture2D albedo; } scene;
samplerheap Samplers { sampler linear; } samplers;
layout(location = 0) in vec3 normal;
layout(location = 0) out vec4 color;
#include "library.glsl"
)";

// Each is called, so that the emitter has work too.
std::string Function(const std::string& name, size_t number, const std::string& callee) {
  return fmt::format(R"(// Adds light number {1}.
vec3 {0}{1}(vec3 n) {{
  Light light = scene.lights[{1} % 8];
  float facing = SATURATE(dot(normalize(n), -light.direction));
  vec3 base = texture(sampler2D(scene.albedo, samplers.linear), n.xy * {1}.0).rgb;
  for (int i = 0; i < 3; ++i) base[i] = pow(base[i], light.power);
  if (facing > 0.5) base = mix(base, light.color, facing);
  return base + {2}(n.zxy);
}}

)",
                     name, number, callee);
}

size_t CountLines(const std::string& text) { return std::count(text.begin(), text.end(), '\n'); }

// Up to `lines` lines of functions that call each other, of which the last is called `name`.
std::string Chain(const std::string& name, std::string callee, size_t lines) {
  std::string text;
  for (size_t number = 1; CountLines(text) < lines; ++number) {
    text += Function(name, number, callee);
    callee = name + std::to_string(number);
  }
  return text + fmt::format("vec3 {}(vec3 n) {{ return {}(n); }}\n", name, callee);
}

class Typist {
 public:
  Typist() {
    const std::string library = Chain("shared_light", "abs", kLines * 2 / 3);
    scratch_.Write("library.glsl", library);
    scratch_.Write("manifest.json", R"({"version": 1, "flags": ["--target-env", "vulkan1.3"],
                                        "shaders": [{"source": "a.frag"}]})");
    std::string text = std::string(kStart) + Chain("own_light", "shared_light", kLines / 3) +
                       "void main() {\n  color.rgb = own_light(normal);\n";
    cursor_.line = CountLines(text);
    text += "\n}\n";
    line_count_ = CountLines(text) + CountLines(library);
    uri_ = lsp::UriOfPath(scratch_.Write("a.frag", text));
    client_.Ask("initialize", JsonText::Object({{"rootUri", lsp::UriOfPath(scratch_.PathOf(""))},
                                                {"capabilities", JsonText::Object()}}));
    client_.Open(uri_, text);
    if (!AwaitDiagnostics()) throw std::runtime_error("the shader has errors");
  }

  size_t line_count() const { return line_count_; }
  double ResidentMebibytes() const { return client_.ResidentMebibytes(); }

  // Types the next character of a statement, or deletes the statement once it is whole.
  void Type() {
    constexpr std::string_view kStatement =
        "color.a = SATURATE(dot(scene.lights[1].color, normal.xyz)) * max(color.r, 0.5);";
    const size_t at = cursor_.character;
    cursor_.character = at == kStatement.size() ? 0 : at + 1;
    client_.Change(uri_, ++version_, {cursor_.line, at == kStatement.size() ? 0 : at},
                   {cursor_.line, at}, kStatement.substr(at, 1));
  }

  // Whether there are none.
  bool AwaitDiagnostics() {
    for (;;) {
      const test::ServerMessage message = client_.Receive();
      if (message["params"]["version"].integer() == version_)
        return message["params"]["diagnostics"].items().empty();
    }
  }

  // Up to the last byte of the response, without the time that this program takes to parse it.
  double TypeAndComplete() {
    const auto start = std::chrono::steady_clock::now();
    Type();
    const test::ServerMessage response =
        client_.Ask("textDocument/completion", test::ParamsAt(uri_, cursor_));
    if (!response["result"].exists()) throw std::runtime_error(response.text);
    client_.Settle();
    return std::chrono::duration<double>(response.arrival - start).count();
  }

 private:
  ScratchFolder scratch_;
  test::LanguageClient client_;
  std::string uri_;
  lsp::TextPosition cursor_;
  int version_ = 0;
  size_t line_count_ = 0;
};

bool Report(const char* label, const Samples& seconds) {
  const double p95 = 1000 * Quantile(seconds, 0.95);
  std::printf("%-36s%10.2f%10.2f%10.2f\n", label, 1000 * Median(seconds), p95,
              1000 * Quantile(seconds, 1));
  return p95 <= kMostMilliseconds;
}

}  // namespace

bool MeasureLanguageServer(const Settings& settings) {
  Typist typist;
  Samples completions;
  for (int i = 0; i < 400 * settings.rounds; ++i) completions.push_back(typist.TypeAndComplete());

  const double before = typist.ResidentMebibytes();
  Samples all;
  Samples valid;  // Only these reach the emitter.
  for (int i = 0; i < kEdits; ++i) {
    bool is_valid = false;
    all.push_back(SecondsOf([&] {
      typist.Type();
      is_valid = typist.AwaitDiagnostics();
    }));
    if (is_valid) valid.push_back(all.back());
  }
  const double after = typist.ResidentMebibytes();

  std::printf("%-36s%10s%10s%10s\n",
              fmt::format("{} lines, ms from a key to", typist.line_count()).c_str(), "median",
              "95%", "most");
  bool is_well = Report("diagnostics", all);
  is_well &= Report("diagnostics, if the shader is valid", valid);
  is_well &= Report("completion", completions);
  std::printf("resident memory: %.1f MiB before %d edits, and %.1f MiB after\n", before, kEdits,
              after);
  return is_well && after - before <= kMostGrowthMebibytes;
}

}  // namespace glslang_ext::benchmark
