#include "glslang-ext/link/declarations.h"

#include <algorithm>

#include "glslang-ext/types/layout.h"

namespace glslang_ext {

using enum Qualifier;

std::optional<DeclaredName> FindVarying(const Program& program, Storage storage, uint32_t location,
                                        uint32_t component) {
  for (const Variable* variable : program.globals) {
    if (variable->storage != storage) continue;
    const Type* type = variable->is_arrayed ? variable->type->element : variable->type;
    const std::string name(variable->name.text());
    uint64_t next = variable->qualifiers.Get(kLocation);
    if (!type->IsStruct() && variable->Has(kLocation) && next == location &&
        variable->qualifiers.Get(kComponent) == component)
      return DeclaredName{name, variable->span};
    for (const Member& member : type->members) {
      const Qualifiers& own = member.qualifiers;
      if (!own.Has(kLocation) && !variable->Has(kLocation)) break;
      if (own.Has(kLocation)) next = own.Get(kLocation);
      if (next == location && own.Get(kComponent) == component) {
        return DeclaredName{(name.empty() ? "" : name + '.').append(member.name.text()),
                            type->block != nullptr ? member.span : variable->span};
      }
      next += LocationCount(member.type);
    }
  }
  return std::nullopt;
}

std::optional<DeclaredName> FindResource(const Program& program, uint32_t set, uint32_t binding,
                                         std::string_view name) {
  const Variable* found = nullptr;
  for (const Variable* variable : program.globals) {
    const Qualifiers& qualifiers = variable->qualifiers;
    if (!variable->IsBound() || qualifiers.Get(kSet) != set || qualifiers.Get(kBinding) != binding)
      continue;
    if (found == nullptr || variable->ShownName().text() == name) found = variable;
  }
  if (found == nullptr) return std::nullopt;
  return DeclaredName{std::string(found->ShownName().text()), found->span};
}

// A name is declared before it is used, so the first at global scope is its declaration.
Span FindDeclaration(std::span<const Token> tokens, std::string_view name) {
  const std::string_view outer = name.substr(0, name.find('.'));
  const std::string_view member = name.substr(std::min(outer.size() + 1, name.size()));
  Span in_block;     // The first in any block: one without an instance name declares globals.
  Span last_member;  // Since the latest block began.
  int parentheses = 0;
  int braces = 0;
  bool is_in_function = false;
  for (const Token& token : tokens) {
    parentheses += (token.kind == TokenKind::kLeftParen) - (token.kind == TokenKind::kRightParen);
    if (token.kind == TokenKind::kLeftBrace && braces++ == 0) {
      is_in_function = &token != tokens.data() && (&token - 1)->kind == TokenKind::kRightParen;
      last_member = {};
    }
    braces -= token.kind == TokenKind::kRightBrace;
    if (token.kind != TokenKind::kIdentifier || parentheses != 0 || (braces != 0 && is_in_function))
      continue;
    const std::string_view text = token.name.text();
    if (braces == 0 && text == outer) return last_member.begin != 0 ? last_member : token.span;
    if (braces != 0 && text == member) last_member = token.span;
    if (braces != 0 && text == outer && in_block.begin == 0) in_block = token.span;
  }
  return in_block;
}

}  // namespace glslang_ext
