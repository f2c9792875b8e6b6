#include "glslang-ext/preprocessor/provenance.h"

#include <algorithm>

#include "glslang-ext/preprocessor/macro.h"

namespace glslang_ext {
namespace {

constexpr size_t kMaxChainLength = 8;
// Warnings have no limit, and each chain costs a search.
constexpr size_t kMaxChains = 100;

bool Mentions(const MacroUse* use, std::string_view word) {
  return std::any_of(use->macro->body.begin(), use->macro->body.end(), [&](const BodyItem& item) {
    return item.role == BodyItem::Role::kToken && item.name && item.name.text() == word;
  });
}

std::string_view FirstQuotedWord(std::string_view message) {
  const size_t quote = message.find('`');
  if (quote == std::string_view::npos) return {};
  message.remove_prefix(quote + 1);
  return message.substr(0, message.find('`'));
}

// From the innermost. All tokens of an expansion share one span, so the way in is found by the word
// that the message quotes; without it, the chain is the outermost macro alone.
std::vector<const MacroUse*> MacroChain(const DiagnosticEntry& diagnostic,
                                        std::span<const MacroUse> all) {
  std::vector<const MacroUse*> uses;
  for (const MacroUse& use : all) {
    if (use.span.begin == diagnostic.span.begin && use.span.end >= diagnostic.span.end) {
      uses.push_back(&use);
    }
  }
  if (uses.empty()) return {};
  const std::string_view word = FirstQuotedWord(diagnostic.message);
  auto inner =
      std::find_if(uses.begin(), uses.end(), [&](auto use) { return Mentions(use, word); });
  std::vector<const MacroUse*> chain;
  while (inner != uses.end() && inner != uses.begin() && chain.size() + 1 < kMaxChainLength) {
    const std::string_view name = chain.emplace_back(*inner)->name.text();
    do --inner;
    while (inner != uses.begin() && !Mentions(*inner, name));
  }
  chain.push_back(uses.front());
  return chain;
}

void AddChains(const DiagnosticEntry& diagnostic, const Provenance& provenance,
               const SourceManager& sources, std::vector<DiagnosticEntry>& out) {
  for (const MacroUse* use : MacroChain(diagnostic, provenance.macro_uses)) {
    if (use->macro->defined_at.begin == 0) continue;
    out.push_back({Severity::kNote, "", use->macro->defined_at,
                   "expanded from the macro `" + std::string(use->name.text()) + "`"});
  }
  const SourceFile* file = sources.FileAt(diagnostic.span.begin);
  const std::vector<Inclusion>& all = provenance.inclusions;
  for (size_t length = 0; length < kMaxChainLength; ++length) {
    const auto it = std::find_if(all.begin(), all.end(),
                                 [&](const Inclusion& each) { return each.file == file; });
    if (it == all.end()) return;
    out.push_back({Severity::kNote, "", it->header, "`" + file->name() + "` is included here"});
    file = sources.FileAt(it->header.begin);
  }
}

}  // namespace

std::vector<DiagnosticEntry> WithProvenance(std::span<const DiagnosticEntry> diagnostics,
                                            const Provenance& provenance,
                                            const SourceManager& sources) {
  std::vector<DiagnosticEntry> out;
  for (size_t at = 0, count = 0; at < diagnostics.size(); ++count) {
    const DiagnosticEntry& head = diagnostics[at];
    do out.push_back(diagnostics[at++]);
    while (at < diagnostics.size() && diagnostics[at].severity == Severity::kNote);
    if (count < kMaxChains) AddChains(head, provenance, sources, out);
  }
  return out;
}

}  // namespace glslang_ext
