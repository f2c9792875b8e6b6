#include <set>

#include "Driver/glslang_log.h"
#include "Driver/tools/tools.h"
#include "Driver/translation.h"
#include "SPIRV/module/words.h"
#include "SPIRV/rewrite/heap_blocks.h"
#include "glslang-ext/preprocessor/limits.h"
#include "glslang-ext/preprocessor/print.h"

namespace glslang_ext {
namespace {

constexpr std::string_view kEnableInclude = "#extension GL_GOOGLE_include_directive : enable\n";

// Of the first line that is `#`, `name` and then text that starts with `rest`.
size_t FindDirective(std::string_view text, std::string_view name, std::string_view rest = {}) {
  const auto skip_blanks = [](std::string_view it) {
    return it.substr(std::min(it.find_first_not_of(" \t"), it.size()));
  };
  for (size_t at = text.find('#'); at != std::string_view::npos; at = text.find('#', at + 1)) {
    const size_t before = text.substr(0, at).find_last_not_of(" \t");
    if (before != std::string_view::npos && text[before] != '\n') continue;
    const std::string_view line = skip_blanks(text.substr(at + 1));
    if (line.starts_with(name) && skip_blanks(line.substr(name.size())).starts_with(rest)) {
      return at;
    }
  }
  return std::string_view::npos;
}

bool HasDirective(std::string_view text, std::string_view name, std::string_view rest = {}) {
  return FindDirective(text, name, rest) != std::string_view::npos;
}

// Gives glslang its files as the native preprocessor would read them: without a byte order mark,
// and under `#pragma once` only once.
class Files {
 public:
  Files(std::span<const Shader> shaders, const IncludeCallback& include) : include_(include) {
    for (const Shader& shader : shaders) {
      shaders_.push_back(
          {shader.name, sources_.Add(shader.name, shader.text).text(), shader.stage});
    }
  }

  std::optional<IncludedFile> Include(const HeaderQuery& query) {
    if (!include_ || query.depth == 0 || query.depth > kMaxIncludeDepth) return std::nullopt;
    if (query.depth == 1 && (chain_.empty() || chain_.front() != query.includer)) {
      included_once_.clear();
    }
    chain_.resize(query.depth);
    chain_.back() = query.includer;
    const std::vector<std::string_view> includers(chain_.rbegin(), chain_.rend());
    std::optional<IncludedFile> file = include_({query.header, query.is_system, includers});
    if (!file || sources_.size() + file->text.size() > kMaxSourceBytes) return std::nullopt;
    file->text = sources_.Add(file->name, std::move(file->text)).text();
    const std::string& identity = file->identity.empty() ? file->name : file->identity;
    if (HasDirective(file->text, "pragma", "once") && !included_once_.insert(identity).second) {
      file->text.clear();
    }
    return file;
  }

  bool Mention(std::string_view word) const {
    return std::any_of(sources_.files().begin(), sources_.files().end(), [&](const auto& file) {
      return file->text().find(word) != std::string::npos;
    });
  }

  const std::vector<Shader>& shaders() const { return shaders_; }
  const SourceManager& sources() const { return sources_; }

 private:
  const IncludeCallback& include_;
  SourceManager sources_;
  std::vector<Shader> shaders_;
  std::vector<std::string> chain_;  // From the shader to the file that includes now.
  std::set<std::string> included_once_;
};

std::string PreambleFor(std::span<const Shader> shaders, const CompileOptions& options) {
  // Only where it is needed, since the module records it and it changes `__FILE__`.
  const bool includes = options.names_files || HasDirective(options.preamble, "include") ||
                        std::any_of(shaders.begin(), shaders.end(), [](const Shader& shader) {
                          return HasDirective(shader.text, "include");
                        });
  return std::string(includes ? kEnableInclude : "") + options.preamble + '\n';
}

// glslang prints the preamble's directives before `#version`, where no compiler takes them.
void MoveIncludeExtensionAfterVersion(const Shader& shader, bool names_files, std::string& text) {
  const size_t version = text.find("#version");
  if (!text.starts_with(kEnableInclude) || version == std::string::npos) return;
  std::string lines(kEnableInclude);
  if (names_files) {
    const std::string before = shader.text.substr(0, FindDirective(shader.text, "version"));
    lines += "#line " + std::to_string(std::count(before.begin(), before.end(), '\n') + 2);
    if (HasDirective(shader.text, "include")) lines += ' ' + QuoteFileName(shader.name);
    lines += '\n';
  }
  text.insert(text.find('\n', version) + 1, lines).erase(0, kEnableInclude.size());
}

std::vector<GlslangFlag> FlagsFor(const CompileOptions& options, const Target& target, Goal goal) {
  using std::to_string;
  std::vector<GlslangFlag> flags;
  const auto add_if = [&](bool is_on, const char* name, std::vector<std::string> values = {}) {
    if (is_on) flags.push_back({name, std::move(values)});
  };
  add_if(options.client == Client::kVulkan, "-V",
         {to_string(target.vulkan_minor), to_string(target.spirv_minor)});
  add_if(options.client == Client::kOpenGl, "-G", {to_string(target.spirv_minor)});
  add_if(goal == Goal::kPreprocessedText, "-E");
  add_if(options.entry_point != "main" || options.source_entry_point != "main", "-e",
         {options.entry_point, options.source_entry_point});
  if (options.version) flags.push_back({"--glsl-version", {to_string(options.version->number)}});
  add_if(options.auto_map_bindings, "--amb");
  add_if(options.auto_map_locations, "--aml");
  add_if(options.invert_y, "--invert-y");
  add_if(options.nan_clamp, "--nan-clamp");
  add_if(options.debug == DebugLevel::kNone, "-g0");
  add_if(options.debug == DebugLevel::kLines, "-g");
  add_if(options.debug >= DebugLevel::kNonSemantic, "-gV");
  add_if(options.debug == DebugLevel::kNonSemanticWithSource, "-gVS");
  for (const Limit& limit : options.limits) {
    flags.push_back({"--limit", {limit.name, to_string(limit.value)}});
  }
  for (const ResourceShift& shift : options.shifts) {
    flags.push_back({"--shift-binding",
                     {to_string(static_cast<int>(shift.resources)), to_string(shift.base)},
                     shift.stage});
    if (shift.set) flags.back().values.push_back(to_string(*shift.set));
  }
  for (const DefaultSet& it : options.default_sets) {
    flags.push_back({"--resource-set-binding", {to_string(it.set)}, it.stage});
  }
  flags.insert(flags.end(), options.glslang_flags.begin(), options.glslang_flags.end());
  return flags;
}

// glslang does not say which extensions were enabled, so every one that is named counts.
ValidateOptions DeviceFeatures(const Files& files, const CompileOptions& options) {
  const auto is_named = [&](std::string_view extension) {
    return files.Mention(extension) || options.preamble.find(extension) != std::string::npos;
  };
  const bool is_scalar_packed =
      is_named("GL_EXT_scalar_block_layout") || is_named("GL_EXT_structured_descriptor_heap");
  return {.allow_offset_texture_operand = is_named("GL_EXT_texture_offset_non_const"),
          .scalar_block_layout = is_scalar_packed,
          .workgroup_scalar_block_layout = is_scalar_packed};
}

bool UsesHeaps(const StageModule& module) {
  return spirv::DeclaresCapability(module.words, spv::CapabilityDescriptorHeapEXT);
}

Translation Translate(std::span<const Shader> shaders, const CompileOptions& options,
                      const Target& target, Goal goal) {
  Files files(shaders, options.include);
  std::vector<GlslangFlag> flags = FlagsFor(options, target, goal);
  flags.push_back({"-P", {PreambleFor(shaders, options)}});
  Result<GlslangOutput> output = ToolsOfProgram().Compile({files.shaders(), std::move(flags)},
                                                          std::bind_front(&Files::Include, &files));
  if (!output) {
    Translation failed;
    failed.AddError(shaders.front().name, "no-glslang", output.failure().message);
    return failed;
  }

  const bridge::CompileStatus status = output->status;
  const std::string_view name =
      status == bridge::CompileStatus::kLinkError ? "glslang-link" : "glslang";
  Translation translation{.diagnostics = ReadGlslangLog(output->log, name, files.sources()),
                          .modules = std::move(output->modules),
                          .text = std::move(output->listing),
                          .device_features = DeviceFeatures(files, options)};
  // Files has done what it asks for.
  std::erase_if(translation.diagnostics, [](const Diagnostic& it) {
    return it.severity == Severity::kWarning && it.message.starts_with("`#pragma once`");
  });
  if (status != bridge::CompileStatus::kSuccess && !translation.has_errors()) {
    translation.AddError(shaders.front().name, name, "glslang failed and gave no reason");
  }
  if (goal == Goal::kPreprocessedText) {
    MoveIncludeExtensionAfterVersion(files.shaders().front(), options.names_files,
                                     translation.text);
  }
  for (StageModule& module : translation.modules) module.target = target;
  translation.uses_heaps =
      std::any_of(translation.modules.begin(), translation.modules.end(), UsesHeaps) ||
      (goal == Goal::kModule && translation.has_errors() && files.Mention("_descriptor_heap"));
  return translation;
}

}  // namespace

Translation TranslateWithGlslang(std::span<const Shader> shaders, const CompileOptions& options,
                                 Goal goal) {
  const std::string& name = shaders.front().name;
  Translation translation = Translate(shaders, options, options.target, goal);
  if (std::none_of(translation.modules.begin(), translation.modules.end(), UsesHeaps)) {
    return translation;
  }

  if (!options.target.is_explicit && options.target.vulkan_minor == 0) {
    translation = Translate(shaders, options, VulkanTarget(1), goal);
  }
  if (options.unified_heap_stride || options.heap_stride != 0) {
    translation.AddError(name, "heap-stride-with-glslang",
                         "this shader needs glslang, which cannot apply `--heap-stride`; give its "
                         "arrays a `descriptor_stride`");
  }
  for (StageModule& module : translation.modules) {
    if (options.legacy_heap_blocks || !UsesHeaps(module)) continue;
    Result<std::vector<uint32_t>> words = spirv::RemoveHeapBlocks(module.words);
    if (words) {
      module.words = std::move(*words);
    } else {
      translation.AddError(name, "invalid-module",
                           "glslang's module cannot be rewritten: " + words.failure().message);
    }
  }
  return translation;
}

}  // namespace glslang_ext
