#include "glslang-ext/api/files.h"
#include "glslang-ext/base/text.h"

namespace glslang_ext {
namespace {

// In the order of Stage.
constexpr std::string_view kSuffixes[] = {"vert",  "tesc",  "tese",  "geom", "frag",
                                          "comp",  "task",  "mesh",  "rgen", "rint",
                                          "rahit", "rchit", "rmiss", "rcall"};

// Removes the last suffix from `path` and returns it without its dot.
std::string_view TakeSuffix(std::string_view& path) {
  const size_t dot = path.rfind('.');
  if (dot == std::string_view::npos) return {};
  const std::string_view suffix = path.substr(dot + 1);
  path = path.substr(0, dot);
  return suffix;
}

}  // namespace

std::string_view StageSuffix(Stage stage) { return kSuffixes[static_cast<int>(stage)]; }

std::optional<Stage> StageFromSuffix(std::string_view suffix) {
  for (size_t i = 0; i < std::size(kSuffixes); ++i) {
    if (EqualIgnoringCase(suffix, kSuffixes[i])) return static_cast<Stage>(i);
  }
  return std::nullopt;
}

std::optional<Stage> StageFromFileName(std::string_view path) {
  const std::string_view suffix = TakeSuffix(path);
  return StageFromSuffix(EqualIgnoringCase(suffix, "glsl") ? TakeSuffix(path) : suffix);
}

}  // namespace glslang_ext
