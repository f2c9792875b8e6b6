#include "benchmark/large_shaders.h"

#include <algorithm>

namespace glslang_ext::benchmark {
namespace {

// SPIR-V allows 16,383.
constexpr int kMembersInOneStruct = 10'000;

// `pattern` for each number from `first` on, which takes the place of every `@`.
std::string Repeat(std::string_view pattern, int count, int first = 0) {
  std::string text;
  for (int i = first; i < first + count; ++i) {
    for (const char c : pattern) c == '@' ? text += std::to_string(i) : text += c;
  }
  return text;
}

std::string ShaderOf(const std::string& globals, const std::string& statements) {
  return "#version 450\nlayout(binding = 0) buffer Data { float data[]; };\n" + globals +
         "void main() {\n  float x = data[0];\n" + statements + "  data[0] = x;\n}\n";
}

std::string Statements(int count) {
  return ShaderOf("", Repeat("  x = x * data[@] + @.5;\n", count));
}

std::string Functions(int count) {
  return ShaderOf(Repeat("float f@(float a) { return a * @.5; }\n", count),
                  Repeat("  x = f@(x);\n", count));
}

// Half are constants, since SPIR-V allows 65,535 global variables.
std::string Globals(int count) {
  return ShaderOf(Repeat("float v@ = @.5;\nconst float c@ = @.25;\n", count / 2),
                  Repeat("  x += v@ * c@;\n", count / 2));
}

// Each leaves the compiler something to look for: a free binding, or an equal array type.
std::string Resources(int count) {
  return ShaderOf(Repeat("layout(constant_id = @) const int n@ = 1;\n"
                         "uniform U@ { float u@[n@]; };\n",
                         count / 2),
                  Repeat("  x += u@[0];\n", count / 2));
}

std::string Macros(int count) {
  return ShaderOf(Repeat("#define M@(a) (a + @.5)\n", count), Repeat("  x = M@(x);\n", count));
}

std::string Members(int count) {
  std::string blocks;
  for (int first = 0; first < count; first += kMembersInOneStruct) {
    blocks += Repeat("struct S@ {\n", 1, first) +
              Repeat("  float m@;\n", std::min(count - first, kMembersInOneStruct), first) +
              Repeat("};\nlayout(binding = @ + 1) buffer B@ { S@ s@; };\n", 1, first);
  }
  std::string uses;
  for (int i = 0; i < count; ++i) {
    uses += Repeat("  x += s@", 1, i - i % kMembersInOneStruct) + Repeat(".m@;\n", 1, i);
  }
  return ShaderOf(blocks, uses);
}

std::string Terms(int count) {
  return ShaderOf("", "  x = x" + Repeat("\n + data[@]", count) + ";\n");
}

constexpr LargeShader kShaders[] = {{"statements", Statements},
                                    {"functions", Functions},
                                    {"globals", Globals},
                                    {"resources", Resources},
                                    {"macros", Macros},
                                    {"struct members", Members},
                                    {"terms", Terms}};

}  // namespace

std::span<const LargeShader> LargeShaders() { return kShaders; }

}  // namespace glslang_ext::benchmark
