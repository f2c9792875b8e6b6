#include "glslang-ext/api/module.h"

#include "Driver/inspect.h"
#include "SPIRV/analysis/module_diagnostic.h"
#include "SPIRV/module/words.h"
#include "SPIRV/rewrite/heap_blocks.h"

namespace glslang_ext {

bool StartsAsModule(std::string_view bytes) { return spirv::StartsAsModule(bytes); }

Result<std::vector<uint32_t>> ModuleFromBytes(std::string_view bytes) {
  return spirv::WordsFromBytes(bytes);
}

Result<Inspection> InspectModule(std::span<const uint32_t> words, const InspectOptions& options) {
  const Result<spirv::Reflection> reflection = spirv::Inspect(
      words, {options.buffer_size, options.image_size, options.sampler_size, options.tensor_size});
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

Result<std::vector<uint32_t>> RewriteHeapBlocks(std::span<const uint32_t> words,
                                                HeapBlocks change) {
  return change == HeapBlocks::kAdd ? spirv::AddHeapBlocks(words) : spirv::RemoveHeapBlocks(words);
}

}  // namespace glslang_ext
