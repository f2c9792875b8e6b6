#include "glslang-ext/check/spirv_intrinsics.h"
#include "glslang-ext/parser/parser.h"

namespace glslang_ext {
namespace {

using enum TokenKind;

// How far ahead the token after the `close` that matches the bracket at `ahead` lies.
size_t SkipBrackets(const Parser& p, size_t ahead, TokenKind close) {
  for (int depth = 0; p.Peek(++ahead).kind != kEnd && p.Peek(ahead).kind != kSemicolon;) {
    const TokenKind kind = p.Peek(ahead).kind;
    if (kind == close && depth == 0) break;
    depth += kind == kLeftParen || kind == kLeftBracket     ? 1
             : kind == kRightParen || kind == kRightBracket ? -1
                                                            : 0;
  }
  return ahead + 1;
}

void ParseDefaultPrecision(Parser& p) {
  const Word word = p.WordAt();
  if (word.kind != WordKind::kQualifier || !kPrecisions.Has(word.qualifier))
    p.Expected("`lowp`, `mediump` or `highp`");
  p.Advance();
  const Span span = p.Peek().span;
  SetDefaultPrecision(p, word.qualifier, ParseType(p), span);
  p.Expect(kSemicolon);
}

void ParseBlock(Parser& p, const WrittenQualifiers& written) {
  WrittenBlock block{
      .qualifiers = written, .span = p.Peek().span, .instance = {.type = p.types.Void()}};
  if (!p.symbols.at_global_scope())
    p.Error(block.span, "local-block", "a block can be declared only at global scope");
  const bool is_heap = written.HasAny({Qualifier::kResourceHeap, Qualifier::kSamplerHeap});
  if (!is_heap || !p.At(kLeftBrace)) block.name = p.ExpectName().name;
  if (written.Has(Qualifier::kBufferReference) && block.name)
    DeclareReferenceName(p, block.name, block.span);
  block.members = ParseMembers(p, is_heap);
  if (!p.At(kSemicolon)) block.instance = ParseDeclarator(p, p.types.Void());
  if (!p.symbols.at_global_scope()) throw SyntaxError();
  if (block.name.text().starts_with("gl_") && RedeclaresBuiltin(p, block.name, written)) {
    RedeclareBuiltinBlock(p, block);
  } else {
    DeclareBlock(p, block);
  }
  p.Expect(kSemicolon);
}

// Qualifiers and bare names: `invariant a, b;` or `layout(buffer_reference) buffer Node;`
void ParseBareNames(Parser& p, const WrittenQualifiers& written) {
  CheckUndecorated(p, written, "a bare name");
  do {
    const Token& token = p.ExpectName();
    if (written.Has(Qualifier::kBufferReference) && written.Has(Qualifier::kBuffer) &&
        p.symbols.at_global_scope()) {
      DeclareForwardReference(p, written, token.name, token.span);
    } else {
      Requalify(p, written, token.name, token.span);
    }
    if (p.diagnostics.is_full()) throw Abandon();
  } while (p.Accept(kComma));
  p.Expect(kSemicolon);
}

// From after the opening parenthesis.
void ParseParameterList(Parser& p, std::vector<Variable*>& parameters) {
  if (p.Peek(1).kind == kRightParen && p.TypeAt() == p.types.Void()) p.Advance();
  if (p.Accept(kRightParen)) return;
  do {
    if (p.AtNextStatement() && p.Peek(2).kind == kLeftParen && p.TypeAt() != nullptr) break;
    const WrittenQualifiers written = ParseQualifiers(p);
    const Span span = p.Peek().span;
    const Type* type = ParseType(p);
    parameters.push_back(MakeParameter(
        p, written, p.At(kIdentifier) ? ParseDeclarator(p, type) : Declarator{{}, span, type}));
  } while (p.Accept(kComma));
  if (!p.Accept(kRightParen)) p.Expected("`)`");
}

std::vector<Variable*> ParseParameters(Parser& p) {
  std::vector<Variable*> parameters;
  const size_t start = p.position();
  p.Expect(kLeftParen);
  try {
    ParseParameterList(p, parameters);
  } catch (const SyntaxError&) {
    if (p.recorder == nullptr) throw;
    p.Resume(BrokenConstruct::kParameters, start);
  }
  return parameters;
}

void ParseBody(Parser& p, Function* function) {
  const SymbolTable::Scope scope(p.symbols);
  BeginFunctionBody(p, *function);
  const size_t errors_before = p.diagnostics.error_count();
  const Stmt* body = ParseStatementsInBraces(p);
  EndFunctionBody(p, body, p.diagnostics.error_count() != errors_before);
}

void ParseFunction(Parser& p, Attributes attributes, const WrittenQualifiers& written,
                   const Type* result, const SpirvForm* instruction = nullptr) {
  const Token& name = p.ExpectName();
  const std::vector parameters = ParseParameters(p);
  if (p.At(kLeftBracket)) attributes = ParseAttributeLists(p, attributes);
  const bool is_definition = p.At(kLeftBrace) && instruction == nullptr;
  if (is_definition && !p.symbols.at_global_scope()) {
    p.Error(name.span, "nested-function",
            "`{}` cannot be defined inside `{}`; is a `}}` missing before it?", name.name,
            p.function->name);
    if (p.recorder != nullptr) throw SyntaxError();
    throw Abandon();
  }
  Function* function = DeclareFunction(p, written, {name.name, name.span, result}, parameters,
                                       is_definition, instruction);
  if (p.recorder != nullptr)
    p.recorder->DeclareFunction(name.span, *function, parameters, is_definition);
  ApplyFunctionAttributes(p, *function, attributes, name.span);
  if (is_definition) return ParseBody(p, function);
  p.Expect(kSemicolon);
}

Stmt* ParseVariables(Parser& p, const WrittenQualifiers& written, const Type* type) {
  StatementList declarations;
  do {
    const Declarator declarator = ParseDeclarator(p, type);
    const Expr* initializer = p.Accept(kAssign) ? ParseInitializer(p, declarator.type) : nullptr;
    const Variable* variable = DeclareVariable(p, written, declarator, initializer);
    if (variable != nullptr) {
      declarations.Append(p.arena.New<Stmt>(
          Stmt{.kind = StmtKind::kDeclaration, .span = declarator.span, .variable = variable}));
    }
    if (p.diagnostics.is_full()) throw Abandon();
  } while (p.Accept(kComma));
  p.Expect(kSemicolon);
  return declarations.first();
}

// An execution mode, or the prototype of an instruction.
void ParseSpirvDeclaration(Parser& p) {
  const SpirvForm& form = ParseSpirvForm(p);
  if (form.IsMode()) {
    DeclareSpirvMode(p, form);
    p.Expect(kSemicolon);
    return;
  }
  const WrittenQualifiers written = ParseQualifiers(p);
  ParseFunction(p, {}, written, ParseType(p), &form);
}

// Decorations start a declaration, unless a value in parentheses follows them.
bool AtDecoratedValue(Parser& p) {
  size_t ahead = 0;
  while (p.WordOf(p.Peek(ahead)).kind == WordKind::kSpirvDecorate)
    ahead = SkipBrackets(p, ahead + 1, kRightParen);
  return p.Peek(ahead).kind == kLeftParen;
}

bool StartsSpirvDeclaration(WordKind kind) {
  return kind == WordKind::kSpirvInstruction || kind == WordKind::kSpirvMode;
}

}  // namespace

bool AtDeclaration(Parser& p) {
  if (!p.At(kIdentifier)) return false;
  const Word word = p.WordAt();
  const bool is_template = IsTemplate(word.kind);
  if (!is_template && p.TypeOf(p.Peek().name, word) == nullptr) {
    // Two names in a row can only be a declaration, of an unknown type.
    if (word.kind == WordKind::kIdentifier)
      return p.IsName(p.Peek(1)) && p.symbols.Find(p.Peek().name) == nullptr &&
             (p.recorder == nullptr || !p.recorder->StartsLine(p.position() + 1));
    if (word.kind == WordKind::kSpirvDecorate) return !AtDecoratedValue(p);
    return word.kind == WordKind::kStruct || word.kind == WordKind::kPrecision || AtQualifier(p) ||
           word.kind == WordKind::kSpirvType || StartsSpirvDeclaration(word.kind);
  }
  size_t ahead = is_template ? SkipBrackets(p, 1, kGreater) : 1;
  while (p.Peek(ahead).kind == kLeftBracket) ahead = SkipBrackets(p, ahead, kRightBracket);
  return p.Peek(ahead).kind != kLeftParen;
}

Stmt* ParseDeclaration(Parser& p) {
  const WordKind first = p.WordAt().kind;
  if (first == WordKind::kPrecision) {
    p.Advance();
    ParseDefaultPrecision(p);
    return nullptr;
  }
  if (StartsSpirvDeclaration(first)) {
    ParseSpirvDeclaration(p);
    return nullptr;
  }
  const Attributes attributes = ParseAttributes(p);
  const WrittenQualifiers written = ParseQualifiers(p);
  if (!written.places.empty()) {
    const TokenKind after = p.Peek(1).kind;
    const bool is_bare = (after == kSemicolon || after == kComma) &&
                         (p.TypeAt() == nullptr || written.Has(Qualifier::kBufferReference));
    if (p.Accept(kSemicolon)) {
      if (CheckUndecorated(p, written, "defaults")) DeclareDefaults(p, written);
      return nullptr;
    }
    if (p.At(kLeftBrace) || (p.AtName() && after == kLeftBrace)) {
      ParseBlock(p, written);
      return nullptr;
    }
    if (p.AtName() && is_bare) {
      ParseBareNames(p, written);
      return nullptr;
    }
  }
  const Type* type = ParseType(p);
  if (p.Accept(kSemicolon)) return nullptr;
  if (p.Peek(1).kind != kLeftParen) return ParseVariables(p, written, type);
  ParseFunction(p, attributes, written, type);
  return nullptr;
}

}  // namespace glslang_ext
