#include "SPIRV/validate/resource_uses.h"

#include "SPIRV/analysis/names.h"
#include "SPIRV/analysis/uses.h"

namespace glslang_ext::spirv {
namespace {

// Past this many, more would only take time to word.
constexpr size_t kMaxFindings = 50;

std::optional<std::string> FindWrongHeap(const Module& module, const Use& use) {
  const spv::Op loaded = module.Def(use.data_type).opcode;
  if (!use.origin->is_in_heap() || !IsDescriptorType(loaded)) return std::nullopt;
  const bool is_sampler = loaded == spv::OpTypeSampler;
  if (is_sampler == (use.origin->heap == HeapKind::kSampler)) return std::nullopt;
  return "`" + Printable(Names(module).OfPlace(*use.origin)) + "` is " +
         (is_sampler ? "a sampler, but is loaded from the resource heap"
                     : "loaded from the sampler heap, but is not a sampler");
}

}  // namespace

std::vector<Finding> CheckResourceUses(const PointerOrigins& origins) {
  std::vector<Finding> findings;
  for (const Use& use : FindUses(origins)) {
    std::optional<std::string> message = FindContradiction(origins, use);
    if (!message) message = FindWrongHeap(origins.module(), use);
    if (message) findings.push_back({use.instruction, std::move(*message)});
    if (findings.size() == kMaxFindings) break;
  }
  return findings;
}

}  // namespace glslang_ext::spirv
