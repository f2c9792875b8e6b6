#include "StandAlone/depfile.h"

#include <algorithm>
#include <vector>

#include "Driver/platform/path.h"
#include "SPIRV/analysis/names.h"

namespace glslang_ext {
namespace {

// What Make would take for syntax; empty if nothing.
std::string_view FaultOf(std::string_view path) {
  const auto has = [&](std::string_view part) { return path.find(part) != path.npos; };
  if (has(";")) return "`;`";
  if (has("|")) return "`|`";
  if (has("!=")) return "`!=`";
  if (path.find_first_of("\n\r\v\f") != path.npos) return "a line break";
  if (path.ends_with('\\')) return "a backslash at its end";
  return path.ends_with(')') && has("(") ? "parentheses at its end" : "";
}

Result<std::string> Escape(std::string_view path) {
  if (const std::string_view fault = FaultOf(path); !fault.empty()) {
    return Failure{"a depfile cannot name `" + spirv::Printable(path) + "`, which has " +
                   std::string(fault) + "; rename it"};
  }
  // After the first name, Make would take `=` or `+=` for an assignment to that.
  std::string text = path.substr(0, 2).find('=') == path.npos ? "" : "./";
  if (platform::IsAbsolutePath(path)) text.clear();
  if (platform::StartsWithDrive(path)) {
    // Windows' build tools know that this colon ends no target.
    text = path.substr(0, 2);
    path.remove_prefix(2);
  }
  size_t backslashes = 0;
  for (const char c : path) {
    // Backslashes are plain, but for those right before one that escapes.
    if (c == ' ' || c == '\t' || c == '#' || c == ':') text.append(backslashes + 1, '\\');
    if (c == '$') text += '$';
    text += c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return text;
}

}  // namespace

Result<std::string> MakeRule(const std::string& target, std::span<const std::string> paths) {
  Result<std::string> escaped = Escape(target);
  if (!escaped) return escaped;
  return MakeRuleForWrittenTarget(std::move(*escaped), paths);
}

Result<std::string> MakeRuleForWrittenTarget(std::string target,
                                             std::span<const std::string> paths) {
  // Only in the first name would a `=` make the rule an assignment.
  std::vector<std::string_view> names(paths.begin(), paths.end());
  const auto plain = std::find_if(names.begin(), names.end(),
                                  [](std::string_view it) { return it.find('=') == it.npos; });
  if (plain != names.end()) std::rotate(names.begin(), plain, plain + 1);

  std::string rule = std::move(target) + ':';
  for (const std::string_view name : names) {
    const Result<std::string> escaped = Escape(name);
    if (!escaped) return escaped.failure();
    rule += ' ' + *escaped;
  }
  return rule + '\n';
}

}  // namespace glslang_ext
