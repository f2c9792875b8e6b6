#include "glslang-ext/check/suggestions.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

#include "glslang-ext/builtins/variables.h"

namespace glslang_ext {
namespace {

constexpr size_t kLongestCompared = 64;

// Insertions, deletions, replacements and swaps of neighbours, with case ignored.
size_t EditDistance(std::string_view a, std::string_view b) {
  const auto same = [](unsigned char x, unsigned char y) {
    return std::tolower(x) == std::tolower(y);
  };
  std::vector<size_t> before(b.size() + 1);
  std::vector<size_t> last(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    before.swap(last);
    last.swap(row);
    row[0] = i;
    for (size_t k = 1; k <= b.size(); ++k) {
      row[k] =
          std::min({last[k] + 1, row[k - 1] + 1, last[k - 1] + (same(a[i - 1], b[k - 1]) ? 0 : 1)});
      if (i > 1 && k > 1 && same(a[i - 1], b[k - 2]) && same(a[i - 2], b[k - 1]))
        row[k] = std::min(row[k], before[k - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

NearestName::NearestName(std::string_view unknown)
    : unknown_(unknown), best_distance_(std::min<size_t>(unknown.size() / 3, 3) + 1) {}

void NearestName::Consider(std::string_view candidate) {
  const size_t longer = std::max(candidate.size(), unknown_.size());
  if (candidate == unknown_ || longer > kLongestCompared ||
      longer - std::min(candidate.size(), unknown_.size()) >= best_distance_)
    return;
  if (const size_t distance = EditDistance(unknown_, candidate); distance < best_distance_) {
    best_ = candidate;
    best_distance_ = distance;
  }
}

Reported NearestName::Suggest(Checker& c, Span span) const {
  if (!best_.empty()) c.diagnostics.Note(span, "did you mean `{}`?", best_);
  return c.Failed();
}

Reported SuggestDeclared(Checker& c, Name unknown, Span span, Symbol::Kind kind) {
  if (c.recorder != nullptr) return c.Failed();  // Nobody sees the messages.
  NearestName nearest(unknown.text());
  for (const Name name : c.symbols.names_in_scope()) {
    const Symbol::Kind declared = c.symbols.Find(name)->kind;
    if ((declared == Symbol::kBlockMember ? Symbol::kVariable : declared) == kind)
      nearest.Consider(name.text());
  }
  if (kind == Symbol::kVariable) {
    for (const BuiltinVariable& row : BuiltinVariables()) {
      if (c.Has(row.availability)) nearest.Consider(row.name);
    }
  } else if (kind == Symbol::kFunction) {
    for (const std::span<const BuiltinFunction> table : BuiltinFunctionTables()) {
      for (const BuiltinFunction& row : table) nearest.Consider(row.name);
    }
  }
  return nearest.Suggest(c, span);
}

}  // namespace glslang_ext
