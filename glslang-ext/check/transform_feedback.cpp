#include <algorithm>

#include "glslang-ext/check/declarations.h"
#include "glslang-ext/check/limits.h"

// GLSL 4.60, section 4.4.2.1.
namespace glslang_ext {
namespace {

using enum Qualifier;

bool Capture(Checker& c, uint32_t buffer_number, uint64_t offset, const Type* type, Span span) {
  InterfaceClaims::FeedbackBuffer& buffer = c.claims.feedback[buffer_number];
  const uint32_t alignment = FeedbackAlignment(type);
  const uint64_t end = offset + FeedbackSize(type);
  if (offset % alignment != 0)
    return c.Error(span, "misaligned-offset", "this `xfb_offset` must be a multiple of {}",
                   alignment);
  for (const auto& [other_offset, other_end] : buffer.ranges) {
    if (offset < other_end && other_offset < end)
      return c.Error(span, "offset-overlap", "this `xfb_offset` overlaps the output at {}",
                     other_offset);
  }
  buffer.ranges.emplace_back(offset, end);
  buffer.alignment = std::max(buffer.alignment, alignment);
  return true;
}

}  // namespace

bool SetFeedbackStride(Checker& c, const Qualifiers& qualifiers, Span span) {
  if (!c.WithinLimit(span, qualifiers.Get(kXfbBuffer),
                     c.Limit("MaxTransformFeedbackBuffers", kMaxFeedbackBuffers) - 1,
                     "`xfb_buffer`"))
    return false;
  if (!qualifiers.Has(kXfbStride)) return true;
  uint32_t& stride = c.claims.feedback[qualifiers.Get(kXfbBuffer)].stride;
  const uint32_t earlier = std::exchange(stride, qualifiers.Get(kXfbStride));
  return earlier == 0 || earlier == stride ||
         c.Error(span, "conflicting-layout", "`{}` was given as {} before", kXfbStride, earlier);
}

bool CaptureFeedback(Checker& c, Variable& variable) {
  if (variable.storage != Storage::kOutput || !c.program.uses_transform_feedback) return true;
  Qualifiers& own = variable.qualifiers;
  if (!own.Has(kXfbBuffer)) own.Set(kXfbBuffer, c.output_defaults.Get(kXfbBuffer));
  const uint32_t buffer = own.Get(kXfbBuffer);
  if (!SetFeedbackStride(c, own, variable.span)) return false;
  const Type* block = variable.type->Innermost();
  if (block->block == nullptr)
    return !own.Has(kXfbOffset) ||
           Capture(c, buffer, own.Get(kXfbOffset), variable.type, variable.span);

  uint64_t offset = own.Get(kXfbOffset);
  for (Member& member : block->members) {
    Qualifiers& qualifiers = member.qualifiers;
    qualifiers.Inherit(own, {kXfbBuffer});
    if (qualifiers.Get(kXfbBuffer) != buffer)
      return c.Error(member.span, "conflicting-layout", "`{}` was given as {} before", kXfbBuffer,
                     buffer);
    if (!SetFeedbackStride(c, qualifiers, member.span)) return false;
    if (!qualifiers.Has(kXfbOffset) && !own.Has(kXfbOffset)) continue;
    offset = qualifiers.Has(kXfbOffset) ? qualifiers.Get(kXfbOffset)
                                        : RoundUp(offset, FeedbackAlignment(member.type));
    qualifiers.Set(kXfbOffset, offset);
    if (!Capture(c, buffer, offset, member.type, member.span)) return false;
    offset += FeedbackSize(member.type);
  }
  own.set = own.set - QualifierSet{kXfbOffset};
  return true;
}

void SettleFeedbackStrides(Checker& c) {
  for (Variable* variable : c.globals) {
    if (!variable->Has(kXfbBuffer)) continue;
    const InterfaceClaims::FeedbackBuffer& buffer =
        c.claims.feedback[variable->qualifiers.Get(kXfbBuffer)];
    uint64_t end = 0;
    for (const auto& range : buffer.ranges) end = std::max(end, range.second);
    if (buffer.stride != 0 && (buffer.stride < end || buffer.stride % buffer.alignment != 0)) {
      c.Error(variable->span, "bad-feedback-stride",
              "`xfb_stride` must be at least {} and a multiple of {}", end, buffer.alignment);
      return;
    }
    variable->qualifiers.Set(kXfbStride,
                             buffer.stride != 0 ? buffer.stride : RoundUp(end, buffer.alignment));
  }
}

}  // namespace glslang_ext
