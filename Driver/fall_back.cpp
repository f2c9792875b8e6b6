#include <set>

#include "Driver/bridge_library.h"
#include "Driver/glslang_log.h"
#include "Driver/translation.h"
#include "SPIRV/module/words.h"
#include "SPIRV/rewrite/heap_blocks.h"
#include "glslang-ext/preprocessor/limits.h"

namespace glslang_ext {
namespace {

constexpr std::string_view kEnableInclude = "#extension GL_GOOGLE_include_directive : enable\n";

// Whether some line is `#`, `name` and then text that starts with `rest`.
bool HasDirective(std::string_view text, std::string_view name, std::string_view rest = {}) {
  const auto skip_blanks = [](std::string_view it) {
    return it.substr(std::min(it.find_first_not_of(" \t"), it.size()));
  };
  for (size_t at = text.find('#'); at != std::string_view::npos; at = text.find('#', at + 1)) {
    const size_t before = text.substr(0, at).find_last_not_of(" \t");
    if (before != std::string_view::npos && text[before] != '\n') continue;
    const std::string_view line = skip_blanks(text.substr(at + 1));
    if (line.starts_with(name) && skip_blanks(line.substr(name.size())).starts_with(rest)) {
      return true;
    }
  }
  return false;
}

// Gives glslang its files as the native preprocessor would read them: without a byte order mark,
// and under `#pragma once` only once.
class Files {
 public:
  Files(std::span<const Shader> shaders, const IncludeCallback& include) : include_(include) {
    for (const Shader& shader : shaders) {
      const SourceFile& file = sources_.Add(shader.name, shader.text);
      shaders_.push_back({file.name().c_str(),
                          {file.text().data(), file.text().size()},
                          static_cast<int>(shader.stage)});
    }
  }

  const IncludedFile* Include(const char* header, bool is_system, const char* includer,
                              size_t depth) {
    if (!include_ || depth > kMaxIncludeDepth) return nullptr;
    if (depth == 1 && (chain_.empty() || chain_.front() != includer)) included_once_.clear();
    chain_.resize(depth);
    chain_.back() = includer;
    const std::vector<std::string_view> includers(chain_.rbegin(), chain_.rend());
    last_ = include_({header, is_system, includers});
    if (!last_ || sources_.size() + last_->text.size() > kMaxSourceBytes) return nullptr;
    last_->text = sources_.Add(last_->name, std::move(last_->text)).text();
    const std::string& identity = last_->identity.empty() ? last_->name : last_->identity;
    if (HasDirective(last_->text, "pragma", "once") && !included_once_.insert(identity).second) {
      last_->text.clear();
    }
    return &*last_;
  }

  bool Mention(std::string_view word) const {
    return std::any_of(sources_.files().begin(), sources_.files().end(), [&](const auto& file) {
      return file->text().find(word) != std::string::npos;
    });
  }

  const std::vector<bridge::Source>& shaders() const { return shaders_; }
  const SourceManager& sources() const { return sources_; }

 private:
  const IncludeCallback& include_;
  SourceManager sources_;
  std::vector<bridge::Source> shaders_;
  std::vector<std::string> chain_;  // From the shader to the file that includes now.
  std::set<std::string> included_once_;
  std::optional<IncludedFile> last_;
};

std::string PreambleFor(std::span<const Shader> shaders, const std::string& preamble) {
  // Only where it is needed, since the module records it and it changes `__FILE__`.
  const bool includes = HasDirective(preamble, "include") ||
                        std::any_of(shaders.begin(), shaders.end(), [](const Shader& shader) {
                          return HasDirective(shader.text, "include");
                        });
  return std::string(includes ? kEnableInclude : "") + preamble + '\n';
}

// glslang prints the preamble's directives before `#version`, where no compiler takes them.
void MoveIncludeExtensionAfterVersion(std::string& text) {
  const size_t version = text.find("#version");
  if (!text.starts_with(kEnableInclude) || version == std::string::npos) return;
  text.insert(text.find('\n', version) + 1, kEnableInclude).erase(0, kEnableInclude.size());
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

bridge::Verdict CallGlslang(const bridge::Functions& glslang, Files& files,
                            std::span<const GlslangFlag> flags, BridgeOutput& output) {
  std::vector<std::vector<const char*>> values;
  std::vector<bridge::Setting> settings;
  for (const GlslangFlag& flag : flags) {
    std::vector<const char*>& own = values.emplace_back();
    for (const std::string& value : flag.values) own.push_back(value.c_str());
    settings.push_back({flag.name.c_str(), own.data(), own.size(),
                        flag.stage ? static_cast<int>(*flag.stage) : bridge::kEveryStage});
  }
  output.include = std::bind_front(&Files::Include, &files);
  const bridge::Receiver receiver = output.receiver();
  return glslang.compile(files.shaders().data(), files.shaders().size(), settings.data(),
                         settings.size(), &receiver);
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

Translation Translate(const bridge::Functions& glslang, std::span<const Shader> shaders,
                      const CompileOptions& options, const Target& target, Goal goal) {
  Files files(shaders, options.include);
  std::vector<GlslangFlag> flags = FlagsFor(options, target, goal);
  flags.push_back({"-P", {PreambleFor(shaders, options.preamble)}});
  BridgeOutput output;
  const bridge::Verdict verdict = CallGlslang(glslang, files, flags, output);

  const std::string_view name = verdict == bridge::Verdict::kLinkError ? "glslang-link" : "glslang";
  Translation translation{.diagnostics = ReadGlslangLog(output.log, name, files.sources()),
                          .modules = std::move(output.modules),
                          .text = std::move(output.listing),
                          .device_features = DeviceFeatures(files, options)};
  if (verdict != bridge::Verdict::kSuccess && !translation.has_errors()) {
    translation.AddError(shaders.front().name, name, "glslang failed and gave no reason");
  }
  if (goal == Goal::kPreprocessedText) MoveIncludeExtensionAfterVersion(translation.text);
  for (StageModule& module : translation.modules) module.target = target;
  return translation;
}

bool UsesHeaps(const StageModule& module) {
  return spirv::DeclaresCapability(module.words, spv::CapabilityDescriptorHeapEXT);
}

}  // namespace

Translation TranslateWithGlslang(std::span<const Shader> shaders, const CompileOptions& options,
                                 Goal goal) {
  Translation translation;
  const std::string& name = shaders.front().name;
  const Result<const bridge::Functions*> glslang = LoadBridge();
  if (!glslang) {
    translation.AddError(name, "no-glslang", glslang.failure().message);
    return translation;
  }
  translation = Translate(**glslang, shaders, options, options.target, goal);
  if (std::none_of(translation.modules.begin(), translation.modules.end(), UsesHeaps)) {
    return translation;
  }

  if (!options.target.is_explicit && options.target.vulkan_minor == 0) {
    translation = Translate(**glslang, shaders, options, VulkanTarget(1), goal);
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
