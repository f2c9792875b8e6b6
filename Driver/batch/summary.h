#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>

#include "Driver/batch/digest.h"
#include "Driver/plain_module.h"

// What the steps that look at a whole project need to know of one module. Each summary is a line of
// the state, which all the jobs that have the same one share, so those steps never open a module.
namespace glslang_ext::batch {

// The values index a PerSummary.
enum SummaryKind : uint8_t {
  kInterface,     // For pipelines: interface_summary.h.
  kDeclarations,  // For the project header: header_parts.h.
};
constexpr SummaryKind kSummaryKinds[] = {kInterface, kDeclarations};
template <typename T>
using PerSummary = std::array<T, std::size(kSummaryKinds)>;

// The word that each kind's line starts with.
constexpr PerSummary<std::string_view> kSummaryWords = {"interface", "declarations"};

struct Summary {
  std::string line;  // Without a line feed.
  Digest digest;     // Of `line`.
};

// Null for those that were not asked for.
using Summaries = PerSummary<std::shared_ptr<const Summary>>;

struct SummaryRequest {
  PerSummary<bool> wanted;
  std::string_view header_stem;
  Stage stage;
  HeapEmulation emulation;
  const PlainModule* module;
  std::span<const uint32_t> real_heap_module;
};

// To inspect a module takes longer than to compile it, so this inspects only one of those that
// declare the same. Threads may share it.
class Summarizer {
 public:
  Result<Summaries> Summarize(const SummaryRequest& request);

 private:
  std::mutex mutex_;  // Guards the rest.
  std::map<Digest, Summaries> by_fingerprint_;
};

}  // namespace glslang_ext::batch
