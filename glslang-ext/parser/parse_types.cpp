#include <algorithm>

#include "glslang-ext/base/hash.h"
#include "glslang-ext/parser/expressions.h"
#include "glslang-ext/parser/limits.h"
#include "glslang-ext/parser/parser.h"
#include "glslang-ext/parser/suggestions.h"

namespace glslang_ext {
namespace {

using enum TokenKind;

// Whether two specialization expressions are spelt alike, and so equal under any specialization.
bool AreSame(const Expr* a, const Expr* b) {
  for (; a != b; a = a->operands[0], b = b->operands[0]) {
    if (a->kind != b->kind || a->op != b->op || a->type != b->type ||
        a->operands.size() != b->operands.size())
      return false;
    switch (a->kind) {
      case ExprKind::kVariable: return a->variable == b->variable;
      case ExprKind::kLength: return a->operands[0]->type == b->operands[0]->type;
      case ExprKind::kNull:
      case ExprKind::kConstant:
        return std::equal(a->values, a->values + a->type->flat_size, b->values,
                          [](Value x, Value y) { return x.bits == y.bits; });
      case ExprKind::kMember:
        if (a->member != b->member) return false;
        break;
      case ExprKind::kSwizzle:
        if (a->swizzle.components != b->swizzle.components) return false;
        break;
      default: break;
    }
    if (!std::equal(a->operands.begin() + 1, a->operands.end(), b->operands.begin() + 1, AreSame))
      return false;
  }
  return true;
}

// Equal for those that AreSame. It reads only the top of the tree, which may share its branches.
uint64_t HashOf(const Expr* expr, int depth = 4) {
  if (expr->kind == ExprKind::kVariable) return expr->variable->index;
  if (expr->kind == ExprKind::kLength) return expr->operands[0]->type->index;
  uint64_t hash = expr->values != nullptr ? expr->values->bits : 0;
  constexpr size_t kMostOperands = 3;
  for (size_t i = 0; depth > 0 && i < std::min(expr->operands.size(), kMostOperands); ++i)
    hash = MixHash(hash, HashOf(expr->operands[i], depth - 1));
  return hash;
}

std::optional<Extent> ExtentOf(Parser& p, const Expr* expr, int64_t minimum,
                               std::string_view what) {
  if (expr->IsError()) return std::nullopt;
  if (expr->values == nullptr || !expr->type->IsScalarOf(kIntegers & ~kLongs)) {
    p.Error(expr->span, "size-not-constant", "{} must be a constant `int` or `uint`", what);
    return std::nullopt;
  }
  // The default of a computed size need not be one that any pipeline uses.
  const bool is_computed = IsComputedFromSpecialization(expr);
  const int64_t value = is_computed
                            ? std::clamp<int64_t>(expr->values->integer(), minimum, INT32_MAX)
                            : expr->values->integer();
  if (value < minimum || value > INT32_MAX) {
    p.Error(expr->span, "size-out-of-range", "{} must be from {} to {}", what, minimum, INT32_MAX);
    return std::nullopt;
  }
  if (expr->IsConstant()) return Extent{static_cast<uint32_t>(value)};
  if (WidthOf(expr->type->scalar) != 32) expr = MakeConversion(p, expr, Scalar::kUint);
  std::vector<const Expr*>& alike = p.extents[HashOf(expr)];
  const auto known = std::find_if(alike.begin(), alike.end(),
                                  [&](const Expr* other) { return AreSame(other, expr); });
  return Extent{static_cast<uint32_t>(value),
                known != alike.end() ? *known : alike.emplace_back(expr)};
}

const Type* ParseCooperativeMatrix(Parser& p) {
  const Span start = p.Advance().span;
  p.Expect(kLess);
  const Type* component = ParseType(p);
  CooperativeShape shape;
  bool is_sound = !component->IsError();
  for (Extent* parameter : {&shape.scope, &shape.rows, &shape.columns, &shape.use}) {
    p.Expect(kComma);
    const std::optional<Extent> extent =
        ExtentOf(p, ParseTypeArgument(p), 0, "a parameter of `coopmat`");
    is_sound = is_sound && extent.has_value();
    *parameter = extent.value_or(Extent{});
  }
  p.Expect(kGreater);
  if (!is_sound || !p.Require(start, kCooperativeMatrices.FromSpirv(3), "coopmat"))
    return p.Failed();
  const auto is_outside = [](Extent extent, uint32_t low, uint32_t high) {
    return extent.specialized == nullptr && (extent.value < low || extent.value > high);
  };
  if (!component->IsScalarOf(kNumbers) || shape.use.specialized != nullptr ||
      is_outside(shape.use, 0, 2) || is_outside(shape.scope, 2, 3) ||
      is_outside(shape.rows, 1, INT32_MAX) || is_outside(shape.columns, 1, INT32_MAX)) {
    return p.Error(p.SpanFrom(start), "bad-cooperative-matrix",
                   "`coopmat` takes a numeric scalar, a subgroup or workgroup scope, rows, columns "
                   "and a `gl_MatrixUse*`");
  }
  p.program.uses_vulkan_memory_model = true;
  return p.types.CooperativeMatrix(component->scalar, shape);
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
  if (const Type* type = p.TypeAt()) {
    const Span span = p.Advance().span;
    if (type->image.dimension != Dimension::kRect) return type;
    return p.Error(span, "type-not-allowed", "Vulkan has no rectangle images, so there is no `{}`",
                   type);
  }
  const Parser::Nesting nesting(p);
  if (p.AtWord(WordKind::kStruct)) return ParseStruct(p);
  if (p.AtWord(WordKind::kCoopmat)) return ParseCooperativeMatrix(p);
  if (!p.AtName()) p.Expected("a type");
  const Token& token = p.Advance();
  if (!std::exchange(p.FactsOf(token.name).is_reported, true) &&
      !p.ExplainsAsDisabledWord(token.span, token.name)) {
    p.Error(token.span, "unknown-type", "`{}` is not a type", token.name);
    SuggestDeclared(p, token.name, token.span, Symbol::kType);
  }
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
  if (!written.Has(Qualifier::kBufferReference)) {
    return p.Error(written.start, "inline-block",
                   "a block inside a heap block must be a `buffer_reference`; declare others with "
                   "`buffer_type`");
  }
  constexpr QualifierSet kOfMember = {Qualifier::kOffset};
  block.qualifiers.set = written.set - kOfMember;
  written.set = written.set & kOfMember;
  written.numbers[static_cast<int>(Qualifier::kAlign)] = 0;
  return DeclareBlock(p, block);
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
  if (element->IsArray() && !p.RequireFeature(start, Since(430, 310), "an array of arrays"))
    return p.Failed();
  if (element->IsError() || (!is_unsized && !length) ||
      !p.WithinLimit(start, element->depth + 1, kMaxTypeDepth, "the nesting of this type"))
    return p.Failed();
  return is_unsized ? p.types.NewUnsizedArray(element) : p.types.Array(element, *length);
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
  p.Expect(kLeftBrace);
  do {
    WrittenQualifiers written = ParseQualifiers(p);
    if (p.AtWord(WordKind::kStruct))
      p.Error(p.Peek().span, "nested-struct",
              "a struct cannot be defined inside a struct or block");
    const bool is_inline =
        is_heap_block && (p.At(kLeftBrace) || (p.AtName() && p.Peek(1).kind == kLeftBrace));
    const Type* type = is_inline ? ParseInlineReference(p, written) : ParseType(p);
    do {
      members.push_back({written, ParseDeclarator(p, type != nullptr ? type : p.types.Error())});
    } while (p.Accept(kComma));
    p.Expect(kSemicolon);
  } while (!p.Accept(kRightBrace));
  return members;
}

}  // namespace glslang_ext
