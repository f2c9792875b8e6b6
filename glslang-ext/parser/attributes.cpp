#include "glslang-ext/parser/parser.h"

namespace glslang_ext {
namespace {

using enum TokenKind;

void ParseAttribute(Parser& p, Attributes& attributes) {
  if (!p.At(kIdentifier)) p.Expected("an attribute");
  const Token& token = p.AdvanceWord();
  const Expr* argument = p.At(kLeftParen) ? ParseParenthesized(p) : nullptr;
  AddAttribute(p, attributes, token.name.text(), token.span, argument);
}

}  // namespace

Attributes ParseAttributeLists(Parser& p, Attributes attributes) {
  while (p.Accept(kLeftBracket)) {
    p.Expect(kLeftBracket);
    do {
      ParseAttribute(p, attributes);
    } while (p.Accept(kComma));
    p.Expect(kRightBracket);
    p.Expect(kRightBracket);
  }
  return attributes;
}

}  // namespace glslang_ext
