#include "glslang-ext/check/spirv_intrinsics.h"
#include "glslang-ext/parser/parser.h"

namespace glslang_ext {
namespace {

void ParseLayoutItem(Parser& p, WrittenQualifiers& written) {
  const bool is_left_open =
      p.recorder != nullptr && (p.AtNextStatement() || p.AtWord(WordKind::kLayout));
  if (!p.At(TokenKind::kIdentifier) || is_left_open) {
    p.Missing("a layout qualifier");
    return;
  }
  const Token& token = p.AdvanceWord();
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
  const size_t begin = p.position();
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
  if (p.recorder != nullptr) p.recorder->Qualify(begin, p.position());
  return written;
}

}  // namespace glslang_ext
