#include <algorithm>
#include <set>

#include "glslang-ext/index/name_record.h"

namespace glslang_ext::indexing {
namespace {

uint32_t OriginalAt(const NameRecord& record, size_t position) {
  const Entity* entity = record.EntityAt(position);
  return entity != nullptr ? record.entities()[entity->original].token : kAbsent;
}

std::string Quote(std::string_view text) { return '`' + std::string(text) + '`'; }

// The first error of `after` that `before` does not have.
const DiagnosticEntry* FindNewError(const Diagnostics& before, const Diagnostics& after) {
  std::multiset<std::string_view> known;
  std::set<std::string_view> messages;
  for (const DiagnosticEntry& entry : before.all()) {
    known.insert(entry.name);
    messages.insert(entry.message);
  }
  std::multiset<std::string_view> now;
  for (const DiagnosticEntry& entry : after.all()) now.insert(entry.name);
  for (const DiagnosticEntry& entry : after.all()) {
    if (entry.severity == Severity::kError && !messages.contains(entry.message) &&
        now.count(entry.name) > known.count(entry.name)) {
      return &entry;
    }
  }
  return nullptr;
}

}  // namespace

std::optional<Difference> FindDifference(const ShaderIndex& before, const ShaderIndex& after,
                                         std::string_view old_name, std::string_view new_name) {
  NameRecord& old_record = before.record();
  NameRecord& new_record = after.record();
  // Both end with kEnd, so they differ before either runs out.
  const size_t count = old_record.tokens().size();
  for (size_t at = 0; at < count; ++at) {
    const Token& was = old_record.tokens()[at];
    const Token& is = new_record.tokens()[at];
    const bool is_renamed =
        was.kind != TokenKind::kString && was.name.text() == old_name && is.name.text() == new_name;
    if (was.kind != is.kind || (was.name.text() != is.name.text() && !is_renamed)) {
      return Difference{
          old_record.shader().RangeOf(old_record.SpanOf(at)),
          "a macro would give " + Quote(Spelling(is)) + " in place of " + Quote(Spelling(was))};
    }
  }
  if (const DiagnosticEntry* error =
          FindNewError(old_record.checker().diagnostics, new_record.checker().diagnostics)) {
    // An error of the preprocessor's has a real span, but would have changed the tokens.
    const size_t at = std::min<size_t>(NameRecord::PositionOf(error->span), count - 1);
    return Difference{old_record.WrittenRangeOf(at), error->message};
  }
  for (size_t at = 0; at < count; ++at) {
    const Entity* now = new_record.EntityAt(at);
    const std::string_view name = old_record.tokens()[at].name.text();
    if (OriginalAt(old_record, at) != OriginalAt(new_record, at))
      return Difference{old_record.WrittenRangeOf(at), Quote(name) + " would mean something else"};
    // The checker would take the two for overloads.
    if (now != nullptr && now->kind == NameKind::kFunction && name == new_name &&
        old_record.checker().FactsOf(old_record.Intern(old_name)).overloads != nullptr) {
      return Difference{old_record.WrittenRangeOf(at),
                        "there is a function " + Quote(name) + " already"};
    }
  }
  return std::nullopt;
}

}  // namespace glslang_ext::indexing
