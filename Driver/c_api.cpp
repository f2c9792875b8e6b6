#include "glslang-ext/api/c_api.h"

#include <exception>
#include <list>

#include "glslang-ext/api/compile.h"
#include "glslang-ext/api/files.h"
#include "glslang-ext/api/module.h"

namespace glslang_ext {
namespace {

struct Contents {
  bool succeeded = false;
  std::string diagnostics;
  std::vector<Diagnostic> diagnostic_list;
  std::vector<uint32_t> words;
  std::string json;
};

static_assert(kGlslangExtNote == static_cast<int>(Severity::kNote) &&
              kGlslangExtWarning == static_cast<int>(Severity::kWarning) &&
              kGlslangExtError == static_cast<int>(Severity::kError));

static_assert(kGlslangExtTypedHeaps == static_cast<int>(HeapForm::kTyped) &&
              kGlslangExtMutableHeaps == static_cast<int>(HeapForm::kMutable));

struct OwnedResult : GlslangExtResult {
  explicit OwnedResult(Contents given) : contents(std::move(given)) {
    succeeded = contents.succeeded;
    diagnostics = contents.diagnostics.c_str();
    words = contents.words.empty() ? nullptr : contents.words.data();
    word_count = contents.words.size();
    json = contents.json.c_str();
    diagnostic_list = ViewOf(contents.diagnostic_list);
    diagnostic_count = contents.diagnostic_list.size();
  }

  const GlslangExtDiagnostic* ViewOf(const std::vector<Diagnostic>& list) {
    if (list.empty()) return nullptr;
    std::vector<GlslangExtDiagnostic>& view = views.emplace_back();
    for (const Diagnostic& it : list) {
      const SourceRange range = it.range.value_or(SourceRange{});
      view.push_back({static_cast<GlslangExtSeverity>(it.severity), it.name.c_str(),
                      it.message.c_str(), it.file.c_str(), it.range.has_value(), range.line,
                      range.column, range.end_column, ViewOf(it.notes), it.notes.size()});
    }
    return view.data();
  }

  const Contents contents;
  std::list<std::vector<GlslangExtDiagnostic>> views;
};

template <typename Work>
const GlslangExtResult* ResultOf(const Work& work) {
  try {
    return new OwnedResult(work());
  } catch (const std::exception&) {
    return nullptr;
  }
}

std::string StringOf(const char* text) { return text ? text : ""; }

std::string TextOf(const GlslangExtSource& source) {
  return source.text_size == 0 ? StringOf(source.text) : std::string(source.text, source.text_size);
}

std::string Lines(std::string_view label, const std::vector<std::string>& messages) {
  std::string text;
  for (const std::string& message : messages) text.append(label).append(message) += '\n';
  return text;
}

Contents Refusal(const char* name, const std::string& message) {
  return {false, Lines("error: ", {message}), {{Severity::kError, name, message}}};
}

IncludeCallback IncludeThrough(GlslangExtInclude find, void* user_data) {
  return [=](const IncludeRequest& request) -> std::optional<IncludedFile> {
    const std::string header(request.header);
    const std::string includer(request.includers.front());
    GlslangExtSource found{};
    if (!find(user_data, header.c_str(), request.is_system, includer.c_str(), &found)) return {};
    return IncludedFile{found.name ? found.name : header, TextOf(found)};
  };
}

CompileOptions Convert(const GlslangExtOptions& given) {
  const auto has = [&](GlslangExtFlag flag) { return (given.flags & flag) != 0; };
  CompileOptions options;
  if (given.vulkan_version != 0) options.target = VulkanTarget(given.vulkan_version - 10);
  options.preamble = StringOf(given.preamble);
  if (given.entry_point) options.entry_point = given.entry_point;
  if (given.include) options.include = IncludeThrough(given.include, given.user_data);
  if (has(kGlslangExtOptimize)) options.optimization = Optimization::kPerformance;
  if (has(kGlslangExtOptimizeSize)) options.optimization = Optimization::kSize;
  if (has(kGlslangExtSpirvToolsOptimizer)) options.optimizer = Optimizer::kSpirvTools;
  if (has(kGlslangExtLineDebugInfo)) options.debug = DebugLevel::kLines;
  if (has(kGlslangExtNonSemanticDebugInfo)) options.debug = DebugLevel::kNonSemanticWithSource;
  if (has(kGlslangExtStripDebugInfo)) options.debug = DebugLevel::kNone;
  if (has(kGlslangExtNativeFrontEnd)) options.front_end = FrontEnd::kNative;
  if (has(kGlslangExtJsonDiagnostics)) options.diagnostics_format = DiagnosticsFormat::kJson;
  options.auto_map_bindings = has(kGlslangExtAutoMapBindings);
  options.auto_map_locations = has(kGlslangExtAutoMapLocations);
  options.legacy_heap_blocks = has(kGlslangExtLegacyHeapBlocks);
  options.unified_heap_stride = has(kGlslangExtUnifiedHeapStride);
  options.validate = has(kGlslangExtSpirvVal);
  options.heap_emulation = {static_cast<HeapForm>(given.emulate_heaps), given.heap_set};
  if (given.heap_slot != 0) options.heap_emulation.slot = given.heap_slot;
  return options;
}

Contents CompileForC(const GlslangExtSource& source, const GlslangExtOptions& options) {
  const std::string name = StringOf(source.name);
  const std::optional<Stage> stage =
      options.stage ? StageFromSuffix(options.stage) : StageFromFileName(name);
  if (!stage) return Refusal("invalid-options", "neither `stage` nor the name gives a stage");
  if (options.vulkan_version != 0 && (options.vulkan_version < 10 || options.vulkan_version > 14)) {
    return Refusal("invalid-options", "`vulkan_version` must be 0, or from 10 to 14");
  }
  if (options.emulate_heaps > kGlslangExtMutableHeaps) {
    return Refusal("invalid-options", "`emulate_heaps` must be a GlslangExtHeapForm");
  }
  CompileResult result = Compile({name, TextOf(source), *stage}, Convert(options));
  return {result.outcome == Outcome::kSuccess, std::move(result.diagnostics),
          std::move(result.diagnostic_list), std::move(result.module)};
}

std::optional<uint32_t> SizeOf(uint32_t size) {
  return size == 0 ? std::nullopt : std::optional(size);
}

}  // namespace
}  // namespace glslang_ext

using namespace glslang_ext;

const GlslangExtResult* GlslangExtCompile(const GlslangExtSource* source,
                                          const GlslangExtOptions* options) {
  return ResultOf([&] { return CompileForC(*source, options ? *options : GlslangExtOptions{}); });
}

const GlslangExtResult* GlslangExtValidate(const uint32_t* words, size_t word_count,
                                           const char* target_env, bool scalar_block_layout) {
  return ResultOf([&] {
    ValidateOptions options{.scalar_block_layout = scalar_block_layout};
    if (target_env) options.target_env = target_env;
    const Validation validation = Validate({words, word_count}, options);
    return Contents{validation.is_valid(),
                    Lines("warning: ", validation.warnings) + Lines("error: ", validation.errors),
                    validation.diagnostic_list};
  });
}

const GlslangExtResult* GlslangExtInspect(const uint32_t* words, size_t word_count,
                                          uint32_t buffer_size, uint32_t image_size,
                                          uint32_t sampler_size) {
  return ResultOf([&] {
    const Result<Inspection> it =
        InspectModule({words, word_count}, {.buffer_size = SizeOf(buffer_size),
                                            .image_size = SizeOf(image_size),
                                            .sampler_size = SizeOf(sampler_size)});
    if (!it) return Refusal("cannot-inspect", it.failure().message);
    return Contents{true, Lines("warning: ", it->warnings), it->diagnostic_list, {}, it->text};
  });
}

void GlslangExtFree(const GlslangExtResult* result) {
  delete static_cast<const OwnedResult*>(result);
}
