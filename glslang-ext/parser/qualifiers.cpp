#include "glslang-ext/check/spirv_intrinsics.h"
#include "glslang-ext/parser/parser.h"

namespace glslang_ext {
namespace {

void ParseLayoutItem(Parser& p, WrittenQualifiers& written) {
  if (!p.At(TokenKind::kIdentifier)) p.Expected("a layout qualifier");
  const Token& token = p.Advance();
  const Expr* value = p.Accept(TokenKind::kAssign) ? ParseConditional(p) : nullptr;
  AddLayoutQualifier(p, written, token.name, token.span, value);
}

}  // namespace

bool AtQualifier(Parser& p) {
  const Word word = p.WordAt();
  if (word.kind != WordKind::kQualifier)
    return word.kind == WordKind::kLayout || word.kind == WordKind::kAttribute ||
           word.kind == WordKind::kVarying || word.kind == WordKind::kSpirvDecorate;
  return word.qualifier != Qualifier::kNonUniform || p.Peek(1).kind != TokenKind::kLeftParen;
}

WrittenQualifiers ParseQualifiers(Parser& p) {
  WrittenQualifiers written;
  written.start = p.Peek().span;
  while (AtQualifier(p)) {
    if (p.AcceptWord(WordKind::kLayout)) {
      p.Expect(TokenKind::kLeftParen);
      do {
        ParseLayoutItem(p, written);
      } while (p.Accept(TokenKind::kComma));
      p.Expect(TokenKind::kRightParen);
    } else if (const Word word = p.WordAt(); word.kind == WordKind::kSpirvDecorate ||
                                             word.qualifier == Qualifier::kSpirvStorage) {
      AddSpirvQualifier(p, written, ParseSpirvForm(p));
    } else if (word.kind != WordKind::kQualifier) {
      const Token& token = p.Advance();
      AddDeprecatedStorage(p, written, token.name, token.span);
    } else {
      AddQualifier(p, written, word.qualifier, p.Advance().span);
    }
  }
  return written;
}

}  // namespace glslang_ext
