#include "Driver/batch/json.h"
#include "fuzz/targets.h"
#include "glslang-ext/api/module.h"

namespace glslang_ext::fuzz {
namespace {

using Words = std::vector<uint32_t>;

// No reader gives the generator's number a meaning, so its bits choose the options.
constexpr size_t kGeneratorWord = 2;

ValidateOptions ValidateOptionsFor(uint32_t bits) {
  constexpr const char* kEnvironments[] = {"vulkan1.3", "vulkan1.4", "vulkan1.1", "spv1.6"};
  const bool is_scalar = (bits & 4) == 0;
  return {.target_env = kEnvironments[bits & 3],
          .scalar_block_layout = is_scalar,
          .workgroup_scalar_block_layout = is_scalar};
}

InspectOptions InspectOptionsFor(uint32_t bits) {
  const auto size = [&](int shift) -> std::optional<uint32_t> {
    constexpr uint32_t kSizes[] = {0, 16, 64, 1U << 31};
    const uint32_t chosen = kSizes[bits >> shift & 3];
    return chosen == 0 ? std::nullopt : std::optional(chosen);
  };
  return {.buffer_size = size(4), .image_size = size(6), .sampler_size = size(8)};
}

std::string FaultOfInspect(const Words& words, InspectOptions options) {
  using enum InspectOptions::Format;
  for (const InspectOptions::Format format : {kJson, kText, kHeader}) {
    options.format = format;
    const Result<Inspection> inspection = InspectModule(words, options);
    if (!inspection) return inspection.failure().message.empty() ? "inspect gives no reason" : "";
    if (format != kJson) continue;
    const Result<batch::JsonValue> json = batch::ParseJson(inspection->text, "inspect --json");
    // Types may nest deeper than a manifest may.
    if (!json && json.failure().message.find("the nesting here") == std::string::npos) {
      return json.failure().message;
    }
  }
  return "";
}

std::string FaultOfRewrite(const Words& words, HeapBlocks change, bool is_valid,
                           const ValidateOptions& rules) {
  const std::string subject = change == HeapBlocks::kAdd ? "`add`" : "`remove`";
  const Result<Words> once = RewriteHeapBlocks(words, change);
  if (!once) return once.failure().message.empty() ? subject + " gives no reason" : "";
  if (!is_valid || *once == words) return "";
  const Validation validation = Validate(*once, rules);
  if (!validation.is_valid()) return subject + " spoils a valid module: " + validation.errors[0];
  const Result<Words> twice = RewriteHeapBlocks(*once, change);
  return twice && *twice == *once ? "" : "a second " + subject + " changes the module";
}

}  // namespace

std::string FuzzModule(std::string_view input) {
  const Result<Words> words = ModuleFromBytes(input);
  if (!words) return "";
  const uint32_t bits = words->size() > kGeneratorWord ? (*words)[kGeneratorWord] : 0;
  const ValidateOptions rules = ValidateOptionsFor(bits);
  // Outside Vulkan, a module may be valid that no heap could serve.
  const bool is_valid =
      Validate(*words, rules).is_valid() && rules.target_env.starts_with("vulkan");
  return FaultOfInspect(*words, InspectOptionsFor(bits)) +
         FaultOfRewrite(*words, HeapBlocks::kAdd, is_valid, rules) +
         FaultOfRewrite(*words, HeapBlocks::kRemove, is_valid, rules);
}

}  // namespace glslang_ext::fuzz
