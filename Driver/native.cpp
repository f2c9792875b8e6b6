#include "Driver/foreign_extensions.h"
#include "Driver/parsed_shader.h"
#include "Driver/translation.h"
#include "SPIRV/emit/emit.h"
#include "glslang-ext/base/check.h"
#include "glslang-ext/base/context.h"
#include "glslang-ext/base/render.h"
#include "glslang-ext/parser/parse.h"
#include "glslang-ext/preprocessor/preprocessor.h"
#include "glslang-ext/preprocessor/print.h"

namespace glslang_ext {
namespace {

// A check with no client knows no device, so it refuses nothing for the target's sake.
Target TargetFor(const CompileOptions& options) {
  return options.client == Client::kNone ? VulkanTarget(4) : options.target;
}

PreprocessOptions OptionsForPreprocessor(Stage stage, const CompileOptions& options, Goal goal) {
  return {.stage = stage,
          .target = TargetFor(options),
          .version = options.version,
          .preamble = options.preamble,
          .include = options.include,
          .is_vulkan = options.client == Client::kVulkan || goal == Goal::kModule,
          .for_printing = goal == Goal::kPreprocessedText,
          .names_files = options.names_files};
}

// The public enumeration lists the same levels in the same order as the emitter's.
static_assert(static_cast<int>(DebugLevel::kNonSemanticWithSource) ==
              static_cast<int>(spirv::DebugInfo::kNonSemanticWithSource));

std::optional<Program> ParseWith(const TokenStream& tokens, Stage stage,
                                 const CompileOptions& options, Context& context) {
  std::vector<BindingShift> shifts;
  for (const ResourceShift& it : options.shifts) {
    if (it.stage.value_or(stage) != stage) continue;
    shifts.push_back({it.resources, it.base, it.set});
  }
  std::optional<uint32_t> default_set;
  for (const DefaultSet& it : options.default_sets) {
    if (it.stage.value_or(stage) == stage) default_set = it.set;
  }
  std::vector<ResourceLimit> limits;
  limits.reserve(options.limits.size());
  for (const Limit& limit : options.limits) limits.push_back({limit.name, limit.value});

  const bool only_checks = options.client == Client::kNone;
  const HeapEmulation& emulation = options.heap_emulation;
  return Parse(
      tokens,
      {.stage = stage,
       .target = TargetFor(options),
       .auto_map_bindings = options.auto_map_bindings || only_checks,
       .auto_map_locations = options.auto_map_locations || only_checks,
       .source_entry_point = options.source_entry_point,
       .binding_shifts = {shifts, default_set},
       .limits = limits,
       .emulated_heap_set = emulation.is_on() ? std::optional(emulation.set) : std::nullopt},
      context);
}

void ParseAndEmit(const TokenStream& tokens, Stage stage, const CompileOptions& options,
                  ParsedShader& parsed, Translation& translation) {
  Context& context = parsed.context;
  parsed.program = ParseWith(tokens, stage, options, context);
  const std::optional<Program>& program = parsed.program;
  BlameForeignExtensions(tokens, stage, context.diagnostics);
  if (!program || context.diagnostics.has_errors() || options.client == Client::kNone) return;
  spirv::EmitOptions for_emitter{.entry_point = options.entry_point,
                                 .legacy_heap_blocks = options.legacy_heap_blocks,
                                 .unified_heap_stride = options.unified_heap_stride,
                                 .heap_stride = options.heap_stride,
                                 .debug = static_cast<spirv::DebugInfo>(options.debug),
                                 .sources = &context.sources,
                                 .preamble = options.preamble,
                                 .invert_y = options.invert_y,
                                 .nan_clamp = options.nan_clamp,
                                 .heap_emulation = options.heap_emulation};
  spirv::Intrinsics intrinsics = spirv::Intrinsics::kNone;
  translation.modules.push_back(
      {stage, program->target,
       spirv::EmitModule(*program, for_emitter, context.diagnostics, &intrinsics)});
  translation.has_intrinsics = intrinsics != spirv::Intrinsics::kNone;
  translation.has_opaque_intrinsics = intrinsics == spirv::Intrinsics::kAny;
  if (options.keep_real_heap_module && options.heap_emulation.is_on() && program->uses_heaps &&
      !context.diagnostics.has_errors()) {
    for_emitter.heap_emulation = {};
    translation.modules.back().real_heap_module =
        spirv::EmitModule(*program, for_emitter, context.diagnostics);
  }
  ValidateOptions& features = translation.device_features;
  features.allow_offset_texture_operand =
      program->extensions.Has(Extension::kTextureOffsetNonConst);
  features.scalar_block_layout = features.workgroup_scalar_block_layout =
      program->extensions.HasAny(
          {Extension::kScalarBlockLayout, Extension::kStructuredDescriptorHeap});
}

Translation TranslateOrThrow(const Shader& shader, const CompileOptions& options, Goal goal,
                             ParsedShader& parsed) {
  Context& context = parsed.context;
  Translation translation;
  const TokenStream tokens = Preprocess(
      shader.name, shader.text, OptionsForPreprocessor(shader.stage, options, goal), context);
  if (context.diagnostics.has_errors()) {
    BlameForeignExtensions(tokens, shader.stage, context.diagnostics);
  } else if (goal == Goal::kPreprocessedText) {
    translation.text =
        PrintTokens(tokens, context.sources, context.diagnostics, options.names_files);
  } else {
    ParseAndEmit(tokens, shader.stage, options, parsed, translation);
  }

  const std::vector<DiagnosticEntry>& all = context.diagnostics.all();
  translation.diagnostics = PlaceAll(WithProvenance(all, tokens.provenance, context.sources),
                                     context.sources, shader.name);
  // Errors after an unsupported feature may be its consequences; one before it is the shader's.
  const auto first_error = std::find_if(all.begin(), all.end(), [](const DiagnosticEntry& it) {
    return it.severity == Severity::kError;
  });
  if (first_error != all.end() && first_error->name == "unsupported") {
    translation.unsupported_feature = context.diagnostics.unsupported_feature();
  }
  return translation;
}

}  // namespace

void ParseForPlaces(const Shader& shader, const CompileOptions& options, bool wants_tree,
                    ParsedShader& parsed) {
  try {
    TokenStream tokens =
        Preprocess(shader.name, shader.text,
                   OptionsForPreprocessor(shader.stage, options, Goal::kModule), parsed.context);
    if (wants_tree && !parsed.context.diagnostics.has_errors())
      parsed.program = ParseWith(tokens, shader.stage, options, parsed.context);
    parsed.tokens = std::move(tokens.tokens);
  } catch (const InternalError&) {
    parsed.program.reset();
  }
}

Translation TranslateNatively(const Shader& shader, const CompileOptions& options, Goal goal,
                              ParsedShader* kept) {
  try {
    if (kept != nullptr) return TranslateOrThrow(shader, options, goal, *kept);
    ParsedShader parsed;
    return TranslateOrThrow(shader, options, goal, parsed);
  } catch (const InternalError& error) {
    Translation translation;
    translation.AddError(shader.name, "internal-error", error.message);
    return translation;
  }
}

}  // namespace glslang_ext
