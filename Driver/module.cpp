#include "glslang-ext/api/module.h"

#include "Driver/inspect.h"
#include "SPIRV/analysis/module_diagnostic.h"
#include "SPIRV/inspect/emulation.h"
#include "SPIRV/module/words.h"
#include "SPIRV/rewrite/heap_blocks.h"

namespace glslang_ext {
namespace {

Result<Inspection> Write(const Result<spirv::Reflection>& reflection,
                         const InspectOptions& options) {
  if (!reflection) return reflection.failure();
  using enum InspectOptions::Format;
  Result<std::string> text = options.format == kHeader
                                 ? ReflectionAsHeader(*reflection, options.header_prefix)
                             : options.format == kJson ? ReflectionAsJson(*reflection)
                                                       : ReflectionAsText(*reflection);
  if (!text) return text.failure();
  Inspection inspection{.text = std::move(*text), .diagnostic_list = reflection->warnings};
  for (const Diagnostic& warning : reflection->warnings) {
    inspection.warnings.push_back(spirv::MessageWithLine(warning));
  }
  return inspection;
}

}  // namespace

bool StartsAsModule(std::string_view bytes) { return spirv::StartsAsModule(bytes); }

Result<std::vector<uint32_t>> ModuleFromBytes(std::string_view bytes) {
  return spirv::WordsFromBytes(bytes);
}

Result<Inspection> InspectModule(std::span<const uint32_t> words, const InspectOptions& options) {
  return Write(spirv::Inspect(words, {options.buffer_size, options.image_size, options.sampler_size,
                                      options.tensor_size}),
               options);
}

Result<Inspection> InspectEmulatedModule(std::span<const uint32_t> words,
                                         std::span<const uint32_t> real_heap_module,
                                         const HeapEmulation& emulation,
                                         const InspectOptions& options) {
  if (real_heap_module.empty() || !emulation.is_on()) return InspectModule(words, options);
  if (!emulation.has_valid_slot())
    return Failure{"the heap slot must be a power of two, up to 2^30"};
  // A header keeps its formulas, so that one serves the host on every kind of device.
  spirv::DescriptorSizes sizes;
  if (options.format != InspectOptions::Format::kHeader)
    sizes = {emulation.slot, emulation.slot, emulation.slot};
  return Write(spirv::InspectEmulated(words, real_heap_module, emulation, sizes), options);
}

Result<std::vector<uint32_t>> RewriteHeapBlocks(std::span<const uint32_t> words,
                                                HeapBlocks change) {
  return change == HeapBlocks::kAdd ? spirv::AddHeapBlocks(words) : spirv::RemoveHeapBlocks(words);
}

}  // namespace glslang_ext
