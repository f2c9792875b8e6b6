#include "glslang-ext/builtins/image_formats.h"
#include "glslang-ext/check/declarations.h"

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
uint32_t NumberOf(Checker& c, Qualifier qualifier, const Expr* value) {
  if (value->IsError()) return 1;
  if (!value->IsConstant() || !value->type->IsScalarOf(kIntegers & ~kLongs)) {
    c.Error(value->span, "layout-not-constant",
            "`{}` must be a constant `int` or `uint`, and not a specialization constant",
            qualifier);
    return 1;
  }
  const uint64_t number = value->values->bits;
  if (number > INT32_MAX || (number == 0 && qualifier == kDescriptorSize)) {
    c.Error(value->span, "layout-out-of-range", "`{}` must be from {} to {}", qualifier,
            qualifier == kDescriptorSize ? 1 : 0, INT32_MAX);
    return 1;
  }
  if (kPowersOfTwo.Has(qualifier) && !std::has_single_bit(number)) {
    c.Error(value->span, "not-power-of-two", "`{}` must be a power of two", qualifier);
    return 1;
  }
  return number;
}

}  // namespace

Span WrittenQualifiers::SpanOf(Qualifier qualifier) const {
  for (const auto& [written, span] : places) {
    if (written == qualifier) return span;
  }
  return start;
}

bool CheckQualifiers(Checker& c, const WrittenQualifiers& written, QualifierSet allowed,
                     std::string_view what, QualifierSet ignored) {
  const QualifierSet misplaced = written.set - allowed;
  if (misplaced.empty()) return true;
  const bool is_harmless = (misplaced - ignored).empty();
  const Qualifier first = (is_harmless ? misplaced : misplaced - ignored).First();
  const std::string_view spelling =
      first == kFormat ? kImageFormats[written.Get(kFormat)].name : ToString(first);
  if (!is_harmless)
    return c.Error(written.SpanOf(first), "misplaced-qualifier", "`{}` does not apply to {}",
                   spelling, what);
  c.diagnostics.Warning(written.SpanOf(first), "ignored-qualifier", "`{}` has no effect on {}",
                        spelling, what);
  return true;
}

void AddLayoutQualifier(Checker& c, WrittenQualifiers& written, Name word, Span span,
                        const Expr* value) {
  const LayoutName* name = FindLayoutName(word.text());
  const uint32_t format = name == nullptr ? FindImageFormat(word.text()) : 0;
  if (name == nullptr && format == 0) {
    c.Error(span, "unknown-layout", "`{}` is not a layout qualifier under Vulkan", word);
    return;
  }
  const Qualifier qualifier = name != nullptr ? name->qualifier : kFormat;
  c.Require(span,
            name != nullptr                     ? name->availability
            : kImageFormats[format].is_extended ? Since(140, 0)
                                                : kAlways,
            word.text());
  const bool takes_value = qualifier != kFormat && qualifier <= kHeapOffset;
  if (takes_value != (value != nullptr)) {
    c.Error(span, "layout-value", "`{}` {}", word,
            takes_value ? "needs a value" : "takes no value");
    value = c.error_expr;
  }
  AddLayout(written, qualifier, span);
  if (qualifier == kDescriptorStride) written.descriptor_stride = value;
  if (qualifier == kHeapOffset) written.heap_offset = value;
  if (kNumberedQualifiers.Has(qualifier))
    written.Set(qualifier, qualifier == kFormat ? format : NumberOf(c, qualifier, value));
  if (kTransformFeedback.Has(qualifier)) c.program.uses_transform_feedback = true;
}

void AddQualifier(Checker& c, WrittenQualifiers& written, Qualifier qualifier, Span span) {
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
      c.Error(span, "conflicting-qualifiers", "`{}` cannot be combined with `{}`", qualifier,
              (written.set & rivals).First());
      return;
    }
  }
  written.set.Add(qualifier);
  written.places.push_back({qualifier, span});
}

void AddDeprecatedStorage(Checker& c, WrittenQualifiers& written, Name word, Span span) {
  const bool is_attribute = c.FactsOf(word).word.kind == WordKind::kAttribute;
  c.Require(span, kDeprecated.In(is_attribute ? kVertexStage : kVertexStage | kFragmentStage),
            word.text());
  AddQualifier(c, written, is_attribute || c.InStage(kFragmentStage) ? kIn : kOut, span);
}

}  // namespace glslang_ext
