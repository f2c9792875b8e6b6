#include "glslang-ext/api/compile.h"

#include <cfenv>
#include <iterator>
#include <list>
#include <utility>

#include "Driver/optimize.h"
#include "Driver/parsed_shader.h"
#include "Driver/plain_module.h"
#include "Driver/platform/threads.h"
#include "Driver/stage_checks.h"
#include "Driver/translation.h"
#include "Driver/validate.h"
#include "SPIRV/module/words.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext {
namespace {

// What every device takes.
constexpr uint32_t kUsualMaxIdBound = 4'194'303;

bool NeedsGlslang(const GlslangFlag& flag, Client client) {
  // These only qualify what glslang does where it runs for another reason.
  if (flag.name == "-C" || flag.name == "-l" || flag.name == "--enhanced-msgs") return false;
  if (flag.name == "--validate-io") return false;  // Both front ends have it.
  // With a client, a shader that has no `#version` is an error whatever the default is.
  return flag.name != "-d" || client == Client::kNone;
}

// What the options, or the shaders as a set, need that only glslang implements; empty if nothing.
std::string FeatureOfGlslang(std::span<const Shader> shaders, const CompileOptions& options,
                             Goal goal) {
  if (options.client == Client::kOpenGl) return "SPIR-V for OpenGL (`-G`)";
  for (const GlslangFlag& flag : options.glslang_flags) {
    if (NeedsGlslang(flag, options.client)) return '`' + flag.name + '`';
  }
  for (auto shader = shaders.begin(); shader != shaders.end(); ++shader) {
    const auto is_twin = [&](const Shader& other) { return other.stage == shader->stage; };
    if (std::any_of(shaders.begin(), shader, is_twin)) return "linking several files of one stage";
  }
  // The native front end can stand in when it is asked to, but with Vulkan's rules.
  const bool checks_for_opengl = options.client == Client::kNone && goal == Goal::kModule &&
                                 options.front_end != FrontEnd::kNative;
  return checks_for_opengl ? "OpenGL's rules, which apply without `-V`" : "";
}

bool IsError(const Diagnostic& diagnostic) { return diagnostic.severity == Severity::kError; }

void ApplyPolicy(Warnings warnings, std::vector<Diagnostic>& diagnostics) {
  const auto is_warning = [](const Diagnostic& it) { return it.severity == Severity::kWarning; };
  if (warnings == Warnings::kHidden) std::erase_if(diagnostics, is_warning);
  if (warnings != Warnings::kAsErrors) return;
  for (Diagnostic& diagnostic : diagnostics) {
    if (is_warning(diagnostic)) diagnostic.severity = Severity::kError;
  }
}

// Says on the first error why glslang ran. `refusal` is the native front end's error, if it ran
// too.
void ExplainFallBack(std::span<Diagnostic> diagnostics, const std::string& reason,
                     Diagnostic refusal) {
  const auto error = std::find_if(diagnostics.begin(), diagnostics.end(), IsError);
  if (error == diagnostics.end()) return;
  std::vector<Diagnostic> details = std::exchange(refusal.notes, {});
  refusal.severity = Severity::kNote;
  refusal.name.clear();
  refusal.message = WhyGlslangRan(reason);
  if (refusal.file.empty()) refusal.file = error->file;
  error->notes.push_back(std::move(refusal));
  std::move(details.begin(), details.end(), std::back_inserter(error->notes));
}

template <typename T>
void MoveToEnd(std::vector<T>& from, std::vector<T>& to) {
  std::move(from.begin(), from.end(), std::back_inserter(to));
}

// A caller's thread may flush denormals, round otherwise or trap, and constants must not show it.
class DefaultFloatEnvironment {
 public:
  DefaultFloatEnvironment() {
    std::fegetenv(&callers_);
    platform::ResetFloatEnvironment();
  }
  DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
  DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;
  ~DefaultFloatEnvironment() { std::fesetenv(&callers_); }

 private:
  std::fenv_t callers_;
};

// One call of the library: chooses front ends, finishes their modules, and sums up.
class Job {
 public:
  Job(CompileOptions options, Goal goal, PlainModule* plain = nullptr)
      : options_(std::move(options)), goal_(goal), plain_(plain) {
    if (!options_.include) return;
    options_.include = [this, find = std::move(options_.include)](const IncludeRequest& request) {
      std::optional<IncludedFile> file = find(request);
      std::vector<std::string>& names = result_.included_files;
      if (file && std::find(names.begin(), names.end(), file->name) == names.end()) {
        names.push_back(file->name);
      }
      return file;
    };
  }
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  ProgramResult Run(std::span<const Shader> shaders) && {
    const DefaultFloatEnvironment environment;
    has_several_stages_ = std::any_of(shaders.begin(), shaders.end(), [&](const Shader& shader) {
      return shader.stage != shaders.front().stage;
    });
    if (!shaders.empty()) TranslateAll(shaders);
    if (has_several_stages_) CheckStages(shaders);
    SumUp();
    return std::move(result_);
  }

 private:
  void TranslateAll(std::span<const Shader> shaders) {
    if (!options_.heap_emulation.has_valid_slot()) {
      Translation refusal;
      refusal.AddError(shaders.front().name, "invalid-options",
                       "the heap slot must be a power of two, up to 2^30");
      return Take(std::move(refusal), shaders, FrontEnd::kNative, "");
    }
    if (options_.front_end == FrontEnd::kGlslang) return FallBack(shaders, "");
    const std::string feature = FeatureOfGlslang(shaders, options_, goal_);
    if (feature.empty()) {
      for (const Shader& shader : shaders) TranslateOne(shader);
    } else if (options_.front_end == FrontEnd::kAuto) {
      FallBack(shaders, feature);
    } else {
      Translation refusal{.unsupported_feature = feature};
      refusal.AddError(shaders.front().name, "unsupported",
                       "the native front end does not implement " + feature);
      Take(std::move(refusal), shaders, FrontEnd::kNative, "");
    }
  }

  void TranslateOne(const Shader& shader) {
    ParsedShader* kept = has_several_stages_ ? &parsed_.emplace_back() : nullptr;
    const DebugLevel debug = options_.debug;
    if (plain_ != nullptr) options_.debug = std::max(debug, DebugLevel::kNames);
    Translation native = TranslateNatively(shader, options_, goal_, kept);
    options_.debug = debug;
    if (options_.front_end == FrontEnd::kAuto && !native.unsupported_feature.empty()) {
      return FallBack({&shader, 1}, native.unsupported_feature,
                      *std::find_if(native.diagnostics.begin(), native.diagnostics.end(), IsError));
    }
    if (kept != nullptr) StageOf(shader).source = kept;
    Take(std::move(native), {&shader, 1}, FrontEnd::kNative, "");
  }

  void FallBack(std::span<const Shader> shaders, const std::string& reason,
                Diagnostic refusal = {}) {
    Translation translation = TranslateWithGlslang(shaders, options_, goal_);
    if (translation.uses_heaps && options_.heap_emulation.is_on()) {
      translation = {};
      translation.AddError(shaders.front().name, "emulation-with-glslang",
                           "`--emulate-heaps` needs the native front end, " +
                               (reason.empty() ? "and not `--front-end glslang`"
                                               : "which does not implement " + reason));
    }
    const size_t earlier = result_.diagnostic_list.size();
    Take(std::move(translation), shaders, FrontEnd::kGlslang, reason);
    if (!reason.empty())
      ExplainFallBack(std::span(result_.diagnostic_list).subspan(earlier), reason,
                      std::move(refusal));
  }

  void Take(Translation translation, std::span<const Shader> shaders, FrontEnd front_end,
            const std::string& reason) {
    ApplyPolicy(options_.warnings, translation.diagnostics);
    for (const Shader& shader : shaders) {
      result_.front_ends.push_back({shader.name, front_end, reason});
      for (StageModule& module : translation.modules) {
        if (module.stage != shader.stage || translation.has_errors() || module.words.empty())
          continue;
        if (has_several_stages_) ReadInterface(module, shader);
        if (plain_ != nullptr) KeepPlain(module, front_end, translation);
        Finish(module, shader.name, front_end, translation);
        result_.modules.push_back({module.stage, module.target, std::exchange(module.words, {}),
                                   std::move(module.real_heap_module)});
      }
    }
    MoveToEnd(translation.diagnostics, result_.diagnostic_list);
    result_.text += translation.text;
    if (result_.unsupported_feature.empty()) {
      result_.unsupported_feature = translation.unsupported_feature;
    }
  }

  void KeepPlain(StageModule& module, FrontEnd front_end, const Translation& translation) const {
    const bool is_native = front_end == FrontEnd::kNative;
    *plain_ = {module.words, is_native && !translation.has_intrinsics};
    if (is_native && options_.debug == DebugLevel::kNone) spirv::StripNames(module.words);
  }

  bool HasFlag(std::string_view name) const {
    return std::any_of(options_.glslang_flags.begin(), options_.glslang_flags.end(),
                       [&](const GlslangFlag& flag) { return flag.name == name; });
  }

  bool HasErrors() const {
    return std::any_of(result_.diagnostic_list.begin(), result_.diagnostic_list.end(), IsError);
  }

  LinkedStage& StageOf(const Shader& shader) {
    const auto at = std::find_if(stages_.begin(), stages_.end(), [&](const LinkedStage& it) {
      return it.interface.stage >= shader.stage;
    });
    if (at != stages_.end() && at->interface.stage == shader.stage) return *at;
    return *stages_.insert(at, {shader.name, {.stage = shader.stage}});
  }

  // Before the optimiser, so that the diagnostics do not depend on it.
  void ReadInterface(const StageModule& module, const Shader& shader) {
    Result<spirv::StageInterface> interface = spirv::ReadStageInterface(module.words, module.stage);
    if (interface) StageOf(shader).interface = std::move(*interface);
    has_all_interfaces_ = has_all_interfaces_ && interface;
  }

  // A stage that fell back alone has no tree. But glslang crashes if two stages share a buffer
  // reference that leads back to itself.
  bool NeedsGlslangToCompareNames() const {
    const auto fell_back = [](const FrontEndUse& it) { return it.front_end == FrontEnd::kGlslang; };
    const auto has_references = [](const StageModule& it) {
      return spirv::DeclaresCapability(it.words, spv::CapabilityPhysicalStorageBufferAddresses);
    };
    return !parsed_.empty() &&
           std::any_of(result_.front_ends.begin(), result_.front_ends.end(), fell_back) &&
           std::count_if(result_.modules.begin(), result_.modules.end(), has_references) < 2;
  }

  void CheckStages(std::span<const Shader> shaders) {
    if (HasErrors() || (options_.client == Client::kNone && !HasFlag("-l"))) return;
    std::vector<Diagnostic> found = CheckSharedNames(stages_);
    if (found.empty() && NeedsGlslangToCompareNames()) {
      found = TranslateWithGlslang(shaders, options_, goal_).diagnostics;
      std::erase_if(found, [](const Diagnostic& it) {
        return it.name != "glslang-link" || it.severity != Severity::kError;
      });
    }
    if (found.empty() && options_.client == Client::kVulkan && has_all_interfaces_) {
      found =
          CheckInterfaces(stages_, HasFlag("--validate-io") ? Severity::kError : Severity::kWarning,
                          options_.heap_emulation);
    }
    ApplyPolicy(options_.warnings, found);
    MoveToEnd(found, result_.diagnostic_list);
  }

  // Optimises and checks a module.
  void Finish(StageModule& module, const std::string& file, FrontEnd front_end,
              Translation& translation) const {
    ValidateOptions rules = translation.device_features;
    rules.target_env = EnvironmentOf(module.target);
    if (options_.max_id_bound > kUsualMaxIdBound) rules.max_id_bound = options_.max_id_bound;
    const auto check = [&](bool is_thorough, const std::string& subject) {
      // The checker refuses each shader whose module would break a heap rule.
      if (!is_thorough && (!GLSLANG_EXT_SLOW_CHECKS || translation.has_intrinsics)) return true;
      const Validation validation =
          is_thorough ? Validate(module.words, rules) : CheckHeapRules(module.words);
      for (const std::string& error : validation.errors) {
        translation.AddError(file, "invalid-module", subject + " does not validate: " + error);
      }
      return validation.is_valid();
    };

    // What a shader spells out need not be known to an optimiser, or even be valid.
    const bool is_beyond_optimizer =
        translation.has_opaque_intrinsics ||
        (translation.has_intrinsics && options_.optimizer == Optimizer::kSpirvTools);
    const bool optimizes = options_.optimization != Optimization::kNone && !is_beyond_optimizer;
    const bool uses_tools = optimizes && (front_end == FrontEnd::kGlslang ||
                                          options_.optimizer == Optimizer::kSpirvTools);
    // glslang makes faulty modules of some heap shaders.
    const bool is_suspect =
        front_end == FrontEnd::kGlslang &&
        spirv::DeclaresCapability(module.words, spv::CapabilityDescriptorHeapEXT);
    // SPIRV-Tools may crash on a module that is not valid.
    const bool is_thorough = options_.validate || is_suspect || uses_tools;
    if (!check(is_thorough, front_end == FrontEnd::kGlslang ? "glslang's module" : "the module") ||
        !optimizes) {
      return;
    }
    Result<std::vector<uint32_t>> words =
        uses_tools ? OptimizeWithSpirvTools(module.words, rules.target_env, options_)
                   : OptimizeNatively(module.words, options_);
    if (!words) {
      if (translation.has_intrinsics && !options_.max_id_bound) return;
      return translation.AddError(file, "optimizer-failed",
                                  "the optimiser failed: " + words.failure().message);
    }
    module.words = std::move(*words);
    check(is_thorough, "the optimised module");
  }

  std::string EnvironmentOf(const Target& target) const {
    if (options_.client == Client::kVulkan && !HasFlag("--no-link")) return TargetEnvName(target);
    return "spv1." + std::to_string(target.spirv_minor);
  }

  void SumUp() {
    for (Diagnostic& diagnostic : result_.diagnostic_list) {
      if (diagnostic.severity == Severity::kError) result_.error_names.push_back(diagnostic.name);
      if (!options_.absolute_paths) continue;
      diagnostic.file = AbsolutePath(diagnostic.file);
      for (Diagnostic& note : diagnostic.notes) note.file = AbsolutePath(note.file);
    }
    result_.diagnostics = FormatDiagnostics(result_.diagnostic_list, options_.diagnostics_format);
    if (result_.error_names.empty()) {
      result_.outcome = Outcome::kSuccess;
      std::sort(result_.modules.begin(), result_.modules.end(),
                [](const StageModule& a, const StageModule& b) { return a.stage < b.stage; });
      return;
    }
    const bool is_unsupported = result_.error_names.front() == "unsupported";
    result_.outcome = is_unsupported ? Outcome::kUnsupported : Outcome::kError;
    result_.modules.clear();
    if (goal_ == Goal::kPreprocessedText) result_.text.clear();
  }

  CompileOptions options_;
  const Goal goal_;
  PlainModule* const plain_;
  ProgramResult result_;

  bool has_several_stages_ = false;
  bool has_all_interfaces_ = true;
  std::list<ParsedShader> parsed_;
  std::vector<LinkedStage> stages_;  // In the order of Stage.
};

CompileResult CompileOne(const Shader& shader, const CompileOptions& options, PlainModule* plain) {
  ProgramResult program = Job(options, Goal::kModule, plain).Run({&shader, 1});
  StageModule module{.target = options.target};
  if (!program.modules.empty()) module = std::move(program.modules.front());
  return {std::move(program), std::move(module.words), module.target,
          std::move(module.real_heap_module)};
}

}  // namespace

CompileResult Compile(const Shader& shader, const CompileOptions& options) {
  return CompileOne(shader, options, nullptr);
}

CompileResult CompileAndKeepPlain(const Shader& shader, const CompileOptions& options,
                                  PlainModule& plain) {
  return CompileOne(shader, options, &plain);
}

ProgramResult CompileProgram(std::span<const Shader> shaders, const CompileOptions& options) {
  return Job(options, Goal::kModule).Run(shaders);
}

Report PreprocessToText(const Shader& shader, const CompileOptions& options) {
  return Job(options, Goal::kPreprocessedText).Run({&shader, 1});
}

Target VulkanTarget(int minor) {
  constexpr int kSpirvMinors[] = {0, 3, 5, 6, 6};
  minor = std::clamp(minor, 0, 4);
  return {.vulkan_minor = minor, .spirv_minor = kSpirvMinors[minor], .is_explicit = true};
}

std::string_view Version() { return GLSLANG_EXT_VERSION; }

}  // namespace glslang_ext
