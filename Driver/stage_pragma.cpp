#include "Driver/stage_pragma.h"

#include <algorithm>
#include <string>

#include "glslang-ext/api/files.h"

namespace glslang_ext {
namespace {

std::optional<Stage> StageFromFullName(std::string_view name) {
  // In the order of Stage.
  constexpr std::string_view kNames[] = {
      "vertex", "tesscontrol", "tesseval",  "geometry", "fragment", "compute", "task",
      "mesh",   "raygen",      "intersect", "anyhit",   "closest",  "miss",    "callable"};
  const auto* found = std::find(std::begin(kNames), std::end(kNames), name);
  if (found == std::end(kNames)) return std::nullopt;
  return static_cast<Stage>(found - kNames);
}

bool HasCode(std::string_view lines) {
  for (size_t at = 0; at + 1 < lines.size(); ++at) {
    if (lines[at] == '\n' && lines[at + 1] != '\n' && lines[at + 1] != '#') return true;
  }
  return false;
}

}  // namespace

std::optional<Stage> StageFromName(std::string_view name) {
  const std::optional<Stage> stage = StageFromFullName(name);
  return stage ? stage : StageFromSuffix(name);
}

Result<std::optional<Stage>> StageFromPragmas(std::string_view preprocessed, PragmaRules rules) {
  constexpr std::string_view kPragma = "\n#pragmashader_stage(";
  const bool is_strict = rules == PragmaRules::kStrict;
  std::string text = std::string("\n").append(preprocessed);
  std::erase(text, ' ');
  std::optional<Stage> stage;
  for (size_t at = text.find(kPragma); at != std::string::npos; at = text.find(kPragma, at)) {
    const bool is_late = is_strict && !stage && HasCode({text.data(), at});
    at += kPragma.size();
    const std::string name = text.substr(at, text.find_first_of(")\n", at) - at);
    const std::optional<Stage> named = is_strict ? StageFromFullName(name) : StageFromName(name);
    const auto refusal = [&name](const char* why) {
      return Failure{"`#pragma shader_stage(" + name + ")` " + why};
    };
    if (!named) return refusal("names no stage");
    if (stage && stage != named) return refusal("contradicts an earlier one");
    if (is_late) return refusal("must come before all code");
    stage = named;
  }
  return stage;
}

}  // namespace glslang_ext
