#include "Driver/batch/summary.h"

#include "Driver/batch/fields.h"
#include "Driver/batch/header_parts.h"
#include "Driver/batch/interface_summary.h"
#include "SPIRV/inspect/emulation.h"
#include "SPIRV/inspect/inspect.h"
#include "SPIRV/link/fingerprint.h"
#include "glslang-ext/base/check.h"

namespace glslang_ext::batch {
namespace {

Result<std::string> MakeLine(SummaryKind kind, const SummaryRequest& request) {
  const std::vector<uint32_t>& words = request.module->words;
  if (kind == kInterface) return SummarizeInterface(words, request.stage, request.emulation);
  const Result<spirv::Reflection> reflection =
      request.real_heap_module.empty()
          ? spirv::Inspect(words)
          : spirv::InspectEmulated(words, request.real_heap_module, request.emulation, {});
  if (!reflection) return reflection.failure();
  return SummarizeDeclarations(*reflection, request.header_stem);
}

// Empty if a module has no fingerprint.
Digest FingerprintOf(const SummaryRequest& request) {
  if (!request.module->is_all_by_emitter) return {};
  std::string key(request.header_stem);
  for (const std::span<const uint32_t> words :
       {std::span(request.module->words), request.real_heap_module}) {
    const std::optional<uint64_t> fingerprint =
        words.empty() ? 0 : spirv::FingerprintOfDeclarations(words);
    if (!fingerprint) return {};
    AddField(*fingerprint, key);
  }
  for (const bool is_wanted : request.wanted) AddField(is_wanted, key);
  AddField(static_cast<uint64_t>(request.emulation.form), key);
  AddField(request.emulation.set, key);
  AddField(request.emulation.slot, key);
  return DigestOf(key);
}

}  // namespace

Result<Summaries> Summarizer::Summarize(const SummaryRequest& request) {
  const Digest fingerprint = FingerprintOf(request);
  std::unique_lock lock(mutex_);
  if (const auto known = by_fingerprint_.find(fingerprint); known != by_fingerprint_.end()) {
    for (const SummaryKind kind : kSummaryKinds)
      SLOW_CHECK(!request.wanted[kind] || *MakeLine(kind, request) == known->second[kind]->line);
    return known->second;
  }
  lock.unlock();

  Summaries summaries;
  for (const SummaryKind kind : kSummaryKinds) {
    if (!request.wanted[kind]) continue;
    Result<std::string> line = MakeLine(kind, request);
    if (!line) return line.failure();
    const Digest digest = DigestOf(*line);
    summaries[kind] = std::make_shared<const Summary>(Summary{std::move(*line), digest});
  }
  lock.lock();
  if (fingerprint) by_fingerprint_.emplace(fingerprint, summaries);
  return summaries;
}

}  // namespace glslang_ext::batch
