#include "SPIRV/validate/resource_uses.h"

#include "SPIRV/analysis/names.h"
#include "SPIRV/analysis/uses.h"

namespace glslang_ext::spirv {
namespace {

// Of errors, and of warnings. More would only take time and memory.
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
  const Names names(origins.module());
  size_t errors = 0;
  for (const Use& use : FindUses(origins)) {
    Finding finding{use.instruction};
    if (std::optional<Contradiction> contradiction = FindContradiction(origins, names, use)) {
      finding.message = std::move(contradiction->message);
      finding.is_warning = contradiction->is_tolerated;
    } else if (std::optional<std::string> message = FindWrongHeap(origins.module(), use)) {
      finding.message = std::move(*message);
    } else {
      continue;
    }
    if (finding.is_warning && findings.size() - errors == kMaxFindings) continue;
    errors += !finding.is_warning;
    findings.push_back(std::move(finding));
    if (errors == kMaxFindings) break;
  }
  return findings;
}

}  // namespace glslang_ext::spirv
