#include "glslang-ext/check/spirv_intrinsics.h"
#include "glslang-ext/parser/parser.h"

namespace glslang_ext {
namespace {

using enum TokenKind;

const Type* ParseTemplate(Parser& p, WordKind kind) {
  const Span start = p.Advance().span;
  p.Expect(kLess);
  const bool is_tensor = kind == WordKind::kTensorLayout || kind == WordKind::kTensorView;
  const Type* component = is_tensor ? nullptr : ParseType(p);
  if (!is_tensor && component->Is(TypeKind::kSpirv))
    component = ScalarSpeltBy(p, component, p.SpanFrom(start));
  SmallVector<const Expr*, 4> arguments;
  if (is_tensor) arguments.push_back(ParseTypeArgument(p));
  while (p.Accept(kComma)) arguments.push_back(ParseTypeArgument(p));
  p.Expect(kGreater);
  const Span span = p.SpanFrom(start);
  switch (kind) {
    case WordKind::kCoopmat: return MakeCooperativeMatrixType(p, component, arguments, start, span);
    case WordKind::kTensorLayout: return MakeTensorLayoutType(p, arguments, span);
    case WordKind::kTensorView: return MakeTensorViewType(p, arguments, span);
    default: return MakeVectorType(p, component, arguments, kind == WordKind::kCoopvec, span);
  }
}

const Type* ParseStruct(Parser& p) {
  Span span = p.Advance().span;
  Name name;
  if (!p.At(kLeftBrace)) {
    span = p.Peek().span;
    name = p.ExpectName().name;
  }
  return DeclareStruct(p, name, span, ParseMembers(p, false));
}

const Type* ParseTypeName(Parser& p) {
  if (const Type* type = p.TypeAt()) return UseType(p, type, p.Advance().span);
  const Parser::Nesting nesting(p);
  if (p.AtWord(WordKind::kStruct)) return ParseStruct(p);
  if (p.At(kIdentifier) && IsTemplate(p.WordAt().kind)) return ParseTemplate(p, p.WordAt().kind);
  if (p.AtWord(WordKind::kSpirvType)) return MakeSpirvType(p, ParseSpirvForm(p));
  if (!p.AtName()) p.Expected("a type");
  const Token& token = p.Advance();
  ReportUnknownType(p, token.name, token.span);
  // Unless a lone name follows, it was not meant as a type, and the rest would only confuse.
  if (!p.At(kLeftBracket) &&
      (!p.AtName() || p.Peek(1).kind == kIdentifier || p.Peek(1).kind == kLeftBrace))
    throw SyntaxError();
  return p.Failed();
}

// `layout(buffer_reference) buffer { ... }` as the type of a heap block's member.
const Type* ParseInlineReference(Parser& p, WrittenQualifiers& written) {
  WrittenBlock block{
      .qualifiers = written, .span = written.start, .instance = {.type = p.types.Void()}};
  if (p.AtName()) {
    block.span = p.Peek().span;
    block.name = p.Advance().name;
    DeclareReferenceName(p, block.name, block.span);
  }
  block.members = ParseMembers(p, false);
  return DeclareInlineReference(p, block, written);
}

void ParseMemberDeclaration(Parser& p, bool is_heap_block, std::vector<WrittenMember>& members) {
  WrittenQualifiers written = ParseQualifiers(p);
  if (p.AtWord(WordKind::kStruct))
    p.Error(p.Peek().span, "nested-struct", "a struct cannot be defined inside a struct or block");
  const bool is_inline =
      is_heap_block && (p.At(kLeftBrace) || (p.AtName() && p.Peek(1).kind == kLeftBrace));
  const Type* type = is_inline ? ParseInlineReference(p, written) : ParseType(p);
  do {
    members.push_back({written, ParseDeclarator(p, type != nullptr ? type : p.types.Error())});
  } while (p.Accept(kComma));
  p.Expect(kSemicolon);
}

}  // namespace

const Type* ParseType(Parser& p) { return ParseDimensions(p, ParseTypeName(p)); }

const Type* ParseDimensions(Parser& p, const Type* element) {
  if (!p.At(kLeftBracket)) return element;
  const Parser::Nesting nesting(p);
  const Span start = p.Advance().span;
  const bool is_unsized = p.At(kRightBracket);
  const std::optional<Extent> length =
      is_unsized ? std::nullopt : ExtentOf(p, ParseConditional(p), 1, "the size of an array");
  p.Expect(kRightBracket);
  element = ParseDimensions(p, element);
  return MakeArrayType(p, is_unsized || length ? element : p.types.Error(), length, start);
}

Declarator ParseDeclarator(Parser& p, const Type* type) {
  const Token& token = p.ExpectName();
  // In `float[] a, b;` each has a size of its own.
  if (type->IsArray()) type = p.types.WithInnermost(type, type->Innermost());
  return {token.name, token.span, ParseDimensions(p, type)};
}

std::vector<WrittenMember> ParseMembers(Parser& p, bool is_heap_block) {
  std::vector<WrittenMember> members;
  members.reserve(4);
  const size_t open = p.position();
  p.Expect(kLeftBrace);
  do {
    const size_t start = p.position();
    try {
      ParseMemberDeclaration(p, is_heap_block, members);
    } catch (const SyntaxError&) {
      if (p.recorder == nullptr) throw;
      p.Resume(BrokenConstruct::kMember, start);
    }
  } while (!p.Accept(kRightBrace));
  if (p.recorder != nullptr) p.recorder->ListMembers(open, members);
  if (members.empty()) throw SyntaxError();
  return members;
}

}  // namespace glslang_ext
