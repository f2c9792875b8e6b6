#include <algorithm>
#include <unordered_set>

#include "glslang-ext/index/language_candidates.h"
#include "glslang-ext/index/spellings.h"
#include "glslang-ext/preprocessor/macro.h"
#include "glslang-ext/preprocessor/version.h"

namespace glslang_ext::indexing {
namespace {

using enum TokenKind;
using Candidates = std::vector<NameCandidate>;

NameCandidate CandidateOf(NameRecord& record, const Entity& entity) {
  return {std::string(entity.name.text()), entity.kind, false,
          entity.kind == NameKind::kFunction ? SpellDeclaration(record, entity)
                                             : SpellType(record, entity),
          CommentOf(record, entity)};
}

// Each component alone, and the runs from the first; and whatever continues `typed`.
void AddSwizzles(Checker& c, const Type* type, std::string_view typed, Candidates& candidates) {
  std::unordered_set<std::string> added;
  const auto add = [&](const std::string& swizzle) {
    if (!added.insert(swizzle).second) return;
    const Type* result = c.types.Basic(type->scalar, static_cast<uint32_t>(swizzle.size()));
    candidates.push_back({swizzle, NameKind::kMember, true, ToString(result)});
  };
  for (const char* all : {"xyzw", "rgba", "stpq"}) {
    const std::string set(all, type->rows);
    for (const char letter : set) add({letter});
    for (size_t count = 2; count <= set.size(); ++count) add(set.substr(0, count));
    if (typed.empty() || typed.size() > 4 || typed.find_first_not_of(set) != std::string_view::npos)
      continue;
    add(std::string(typed));
    for (size_t i = 0; i < set.size() && typed.size() < 4; ++i) add(std::string(typed) + set[i]);
  }
}

Candidates MemberCandidates(NameRecord& record, size_t dot, std::string_view typed) {
  Checker& c = record.checker();
  Candidates candidates;
  const auto [type, owner] = record.SelectionAt(dot);
  if (owner != nullptr) {
    for (const Entity& member : record.MembersOf(*owner))
      candidates.push_back(CandidateOf(record, member));
  }
  if (type == nullptr) return candidates;
  for (const Member& member : type->members) {
    const Entity* entity =
        member.builtin == nullptr ? record.EntityAt(NameRecord::PositionOf(member.span)) : nullptr;
    candidates.push_back(entity != nullptr
                             ? CandidateOf(record, *entity)
                             : NameCandidate{std::string(member.name.text()), NameKind::kMember,
                                             true, ToString(member.type)});
  }
  if ((type->IsVector() && !type->IsLongVector()) || (type->IsScalar() && c.IsEnabled(kPack420)))
    AddSwizzles(c, type, typed, candidates);
  if (type->IsArray() || type->IsVector() || type->IsMatrix() ||
      type->Is(TypeKind::kCooperativeMatrix)) {
    candidates.push_back({"length", NameKind::kFunction, true, "int length()"});
    if (c.Has(kWideIndexing))
      candidates.push_back({"length64", NameKind::kFunction, true, "int64_t length64()"});
  }
  return candidates;
}

// The bracket that opens the list in which an item starts at `position`; 0 if there is none.
size_t OpenerOfList(const std::vector<Token>& tokens, size_t position) {
  const TokenKind before = tokens[position - 1].kind;
  if (before != kLeftParen && before != kLeftBracket && before != kComma) return 0;
  for (size_t depth = 0; --position > 0;) {
    const TokenKind kind = tokens[position].kind;
    if (kind == kSemicolon || kind == kLeftBrace || kind == kRightBrace) break;
    if (kind == kRightParen || kind == kRightBracket) ++depth;
    if ((kind == kLeftParen || kind == kLeftBracket) && depth-- == 0) return position;
  }
  return 0;
}

bool IsInBuiltinBlock(const std::vector<Token>& tokens, size_t position) {
  while (--position > 0 && tokens[position].kind != kRightBrace) {
    if (tokens[position].kind == kLeftBrace)
      return tokens[position - 1].name.text().starts_with("gl_");
  }
  return false;
}

// A new name comes next, so no old one is wanted.
bool FollowsType(NameRecord& record, size_t position) {
  const Token& before = record.tokens()[position - 1];
  if (before.kind != kIdentifier || record.StartsLine(position)) return false;
  const Entity* entity = record.EntityAt(position - 1);
  const WordKind kind = record.checker().FactsOf(before.name).word.kind;
  return entity != nullptr ? entity->kind == NameKind::kType
                           : kind == WordKind::kType || kind == WordKind::kStruct;
}

Candidates ScopeCandidates(const ShaderIndex& index) {
  NameRecord& record = index.record();
  Checker& c = record.checker();
  Candidates candidates = MacroCandidates(index);
  // The first to offer a name hides the others.
  std::unordered_set<uint32_t> offered;
  for (const NameCandidate& macro : candidates) offered.insert(record.Intern(macro.name).index());
  for (const auto& [name, symbol] : record.visible()) {
    const Entity* entity = record.EntityOf(symbol, name);
    if (entity != nullptr && offered.insert(name.index()).second)
      candidates.push_back(CandidateOf(record, *entity));
  }
  for (NameCandidate& builtin : BuiltinCandidates(c)) {
    if (offered.insert(record.Intern(builtin.name).index()).second)
      candidates.push_back(std::move(builtin));
  }
  return candidates;
}

// What may follow `before`, which is the token before the cursor.
Candidates BlockCandidates(Checker& c, const Token& before) {
  const std::string_view word = before.name.text();
  if (word != "in" && word != "out") return {};
  return NamedCandidates(BuiltinBlockNames(c, word == "in" ? Qualifier::kIn : Qualifier::kOut),
                         NameKind::kBlock);
}

}  // namespace

Candidates CandidatesInCode(const ShaderIndex& index, bool follows_dot) {
  NameRecord& record = index.record();
  Checker& c = record.checker();
  const std::vector<Token>& tokens = record.tokens();
  const size_t cursor = record.cursor();
  if (cursor == kAbsent || cursor == 0) return follows_dot ? Candidates() : ScopeCandidates(index);
  if (tokens[cursor - 1].kind == kDot) {
    const std::string_view word = tokens[cursor].name.text();
    return MemberCandidates(record, cursor - 1, word.substr(0, word.find('_')));
  }
  if (const size_t open = OpenerOfList(tokens, cursor); open > 0) {
    if (tokens[open - 1].name.text() == "layout") return LayoutCandidates(c);
    if (tokens[open].kind == kLeftBracket && tokens[open - 1].kind == kLeftBracket)
      return NamedCandidates(AttributeNames(c), NameKind::kKeyword);
  }
  if (FollowsType(record, cursor)) {
    return IsInBuiltinBlock(tokens, cursor) ? NamedCandidates(BuiltinNames(c), NameKind::kVariable)
                                            : Candidates();
  }
  if (follows_dot) return {};
  Candidates candidates = ScopeCandidates(index);
  for (NameCandidate& block : BlockCandidates(c, tokens[cursor - 1]))
    candidates.push_back(std::move(block));
  return candidates;
}

Candidates MacroCandidates(const ShaderIndex& index) {
  NameRecord& record = index.record();
  Candidates candidates;
  for (const MacroChange* change : record.MacrosAtFocus()) {
    candidates.push_back({std::string(change->name.text()), NameKind::kMacro, false,
                          SpellMacro(change->name, *change->macro),
                          CommentOf(record.shader().sources(), *change->macro)});
  }
  for (const char* name : {"__FILE__", "__LINE__", "__VERSION__", "VULKAN"})
    candidates.push_back({name, NameKind::kMacro});
  return candidates;
}

Candidates ExtensionCandidates(const ShaderIndex& index) {
  const Program& program = index.record().checker().program;
  const PreprocessOptions options{.stage = program.stage, .target = program.target};
  Candidates candidates;
  for (const KnownExtension& known : KnownExtensions()) {
    // A version has the extensions whose macros it predefines. A few have no macro at all.
    const bool has_macro = known.desktop_macro != 0 || known.es_macro != 0;
    if (has_macro && !program.version.AtLeast(known.desktop_macro, known.es_macro)) continue;
    Diagnostics objections;
    CheckExtensionFits(known.native, {}, program.version, options, objections);
    if (objections.has_errors()) continue;
    candidates.push_back(
        {std::string(known.name), NameKind::kExtension, true,
         known.native == Extension::kNone ? "needs the fall-back to glslang" : ""});
  }
  return candidates;
}

}  // namespace glslang_ext::indexing
