#include <algorithm>

#include "glslang-ext/check/declarations.h"

namespace glslang_ext {

bool CheckOffsets(Checker& c, const WrittenBlock& block, const Type* type) {
  const Layout layout = Layout::OfBlock(*type->block);
  const std::vector<uint64_t>& starts = c.layouts.Of(type, layout).offsets;
  std::vector<uint64_t> ends;
  uint64_t furthest = 0;
  for (size_t i = 0; i < starts.size(); ++i) {
    const Member& member = type->members[i];
    const Footprint& part = c.layouts.Of(member.type, layout.OfMember(member));
    Span span = member.span;
    if (member.qualifiers.Has(Qualifier::kOffset)) {
      span = block.members[i].qualifiers.SpanOf(Qualifier::kOffset);
      const uint32_t offset = member.qualifiers.Get(Qualifier::kOffset);

      if (offset % part.alignment != 0)
        return c.Error(span, "misaligned-offset", "the `offset` of `{}` must be a multiple of {}",
                       member.name, part.alignment);
    }
    ends.push_back(starts[i] + part.size);
    // Vulkan lets explicit offsets come in any order.
    for (size_t k = 0; k < i && starts[i] < furthest; ++k) {
      if (starts[i] < ends[k] && (starts[k] < ends[i] || member.type->IsRuntimeArray())) {
        return c.Error(span, "offset-overlap", "an `offset` makes `{}` overlap `{}`", member.name,
                       type->members[k].name);
      }
    }
    furthest = std::max(furthest, ends[i]);
  }
  return c.WithinLimit(block.span, furthest, UINT32_MAX, "the size of this block");
}

}  // namespace glslang_ext
