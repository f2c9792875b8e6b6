#include "glslang-ext/builtins/image_formats.h"
#include "glslang-ext/parser/parser.h"

namespace glslang_ext {
namespace {

using enum Qualifier;

constexpr QualifierSet kPowersOfTwo = {kAlign, kBufferReferenceAlign};

// A later layout qualifier replaces an earlier one of its group.
void AddLayout(WrittenQualifiers& written, Qualifier qualifier, Span span) {
  for (const QualifierSet group : {kPackings, kMatrixOrders, kDepthLayouts}) {
    if (group.Has(qualifier)) written.set = written.set - group;
  }
  written.set.Add(qualifier);
  written.places.push_back({qualifier, span});
}

// A value that is refused gives 1, so that no error follows from a missing qualifier.
uint32_t NumberOf(Parser& p, Qualifier qualifier, const Expr* value) {
  if (value->IsError()) return 1;
  if (!value->IsConstant() || !value->type->IsScalarOf(kIntegers & ~kLongs)) {
    p.Error(value->span, "layout-not-constant",
            "`{}` must be a constant `int` or `uint`, and not a specialization constant",
            qualifier);
    return 1;
  }
  const uint64_t number = value->values->bits;
  if (number > INT32_MAX || (number == 0 && qualifier == kDescriptorSize)) {
    p.Error(value->span, "layout-out-of-range", "`{}` must be from {} to {}", qualifier,
            qualifier == kDescriptorSize ? 1 : 0, INT32_MAX);
    return 1;
  }
  if (kPowersOfTwo.Has(qualifier) && !std::has_single_bit(number)) {
    p.Error(value->span, "not-power-of-two", "`{}` must be a power of two", qualifier);
    return 1;
  }
  return number;
}

void ParseLayoutItem(Parser& p, WrittenQualifiers& written) {
  if (!p.At(TokenKind::kIdentifier)) p.Expected("a layout qualifier");
  const Token& token = p.Advance();
  const Expr* value = p.Accept(TokenKind::kAssign) ? ParseConditional(p) : nullptr;
  const LayoutName* name = FindLayoutName(token.name.text());
  const uint32_t format = name == nullptr ? FindImageFormat(token.name.text()) : 0;
  if (name == nullptr && format == 0) {
    p.Error(token.span, "unknown-layout", "`{}` is not a layout qualifier under Vulkan",
            token.name);
    return;
  }
  const Qualifier qualifier = name != nullptr ? name->qualifier : kFormat;
  p.Require(token.span,
            name != nullptr                     ? name->availability
            : kImageFormats[format].is_extended ? Since(140, 0)
                                                : kAlways,
            token.name.text());
  const bool takes_value = qualifier != kFormat && qualifier <= kHeapOffset;
  if (takes_value != (value != nullptr)) {
    p.Error(token.span, "layout-value", "`{}` {}", token.name,
            takes_value ? "needs a value" : "takes no value");
    value = p.error_expr;
  }
  AddLayout(written, qualifier, token.span);
  if (qualifier == kDescriptorStride) written.descriptor_stride = value;
  if (qualifier == kHeapOffset) written.heap_offset = value;
  if (kNumberedQualifiers.Has(qualifier))
    written.Set(qualifier, qualifier == kFormat ? format : NumberOf(p, qualifier, value));
  if (kTransformFeedback.Has(qualifier)) p.program.uses_transform_feedback = true;
}

void AddKeyword(Parser& p, WrittenQualifiers& written, Qualifier qualifier, Span span) {
  const QualifierSet together = written.set | QualifierSet{qualifier};
  if ((together & kStorageQualifiers) == QualifierSet{kIn, kOut}) {
    written.set = written.set - kStorageQualifiers;
    qualifier = kInOut;
  }
  // `const in` is one way to declare a parameter.
  const QualifierSet storages = (together & kStorageQualifiers) == QualifierSet{kConst, kIn}
                                    ? QualifierSet{}
                                    : kStorageQualifiers;
  for (const QualifierSet rivals : {storages, kInterpolations, kAuxiliaries, kPrecisions,
                                    kCoherences, QualifierSet{qualifier}}) {
    if (rivals.Has(qualifier) && written.HasAny(rivals)) {
      p.Error(span, "conflicting-qualifiers", "`{}` cannot be combined with `{}`", qualifier,
              (written.set & rivals).First());
      return;
    }
  }
  written.set.Add(qualifier);
  written.places.push_back({qualifier, span});
}

}  // namespace

bool AtQualifier(Parser& p) {
  const Word word = p.WordAt();
  if (word.kind != WordKind::kQualifier)
    return word.kind == WordKind::kLayout || word.kind == WordKind::kAttribute ||
           word.kind == WordKind::kVarying;
  return word.qualifier != kNonUniform || p.Peek(1).kind != TokenKind::kLeftParen;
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
    } else if (!p.AtWord(WordKind::kQualifier)) {
      const bool is_attribute = p.AtWord(WordKind::kAttribute);
      const Token& token = p.Advance();
      p.Require(token.span,
                kDeprecated.In(is_attribute ? kVertexStage : kVertexStage | kFragmentStage),
                token.name.text());
      AddKeyword(p, written, is_attribute || p.InStage(kFragmentStage) ? kIn : kOut, token.span);
    } else {
      const Qualifier qualifier = p.WordAt().qualifier;
      AddKeyword(p, written, qualifier, p.Advance().span);
    }
  }
  return written;
}

}  // namespace glslang_ext
