#include <list>
#include <vector>

#include "Bridge/jobs.h"
#include "Bridge/settings.h"

namespace glslang_ext::bridge {
namespace {

// In the order of Stage.
constexpr EShLanguage kLanguages[] = {
    EShLangVertex,  EShLangTessControl, EShLangTessEvaluation, EShLangGeometry, EShLangFragment,
    EShLangCompute, EShLangTask,        EShLangMesh,           EShLangRayGen,   EShLangIntersect,
    EShLangAnyHit,  EShLangClosestHit,  EShLangMiss,           EShLangCallable};

class Includer : public glslang::TShader::Includer {
 public:
  explicit Includer(const Receiver& receiver) : receiver_(receiver) {}

  IncludeResult* includeSystem(const char* header, const char* includer, size_t depth) override {
    return Find(header, true, includer, depth);
  }
  IncludeResult* includeLocal(const char* header, const char* includer, size_t depth) override {
    return Find(header, false, includer, depth);
  }
  void releaseInclude(IncludeResult*) override {}

 private:
  IncludeResult* Find(const char* header, bool is_system, const char* includer, size_t depth) {
    Source found{};
    if (!receiver_.include(receiver_.self, header, is_system, includer, depth, &found)) {
      return nullptr;
    }
    const std::string& text = texts_.emplace_back(found.text.data, found.text.size);
    return &results_.emplace_back(found.name, text.data(), text.size(), nullptr);
  }

  const Receiver& receiver_;
  std::list<std::string> texts_;
  std::list<IncludeResult> results_;
};

// A shader with what glslang keeps pointers to.
struct Unit {
  Unit(const Source& source, const GlslangSettings& settings)
      : length(static_cast<int>(source.text.size)),
        stage(source.stage),
        shader(kLanguages[source.stage]) {
    shader.setStringsWithLengthsAndNames(&source.text.data, &length, &source.name, 1);
    settings.Configure(shader, stage);
  }

  int length;
  int stage;
  glslang::TShader shader;
};

class Compilation {
 public:
  Compilation(std::span<const Setting> settings, const Receiver& receiver)
      : settings_(settings), receiver_(receiver), includer_(receiver) {}

  CompileStatus Run(std::span<const Source> sources) {
    bool is_parsed = true;
    for (const Source& source : sources) is_parsed &= Parse(units_.emplace_back(source, settings_));
    if (!is_parsed) return CompileStatus::kCompileError;
    if (settings_.Has("-E")) return CompileStatus::kSuccess;
    if (settings_.Has("--no-link")) {
      for (const Unit& unit : units_) Emit(unit.stage, *unit.shader.getIntermediate());
      return CompileStatus::kSuccess;
    }
    const bool links = settings_.makes_spirv() || settings_.Has("-l");
    return !links || Link() ? CompileStatus::kSuccess : CompileStatus::kLinkError;
  }

 private:
  bool Parse(Unit& unit) {
    const int default_version = settings_.Has("-d") ? 110 : 100;
    glslang::TShader& shader = unit.shader;
    std::string text;
    const bool is_parsed =
        settings_.Has("-E")
            ? shader.preprocess(&limits_, default_version, ENoProfile, false, false,
                                settings_.Messages(), &text, includer_)
            : shader.parse(&limits_, default_version, false, settings_.Messages(), includer_);
    Log(shader.getInfoLog());
    List(text + shader.getInfoDebugLog());
    return is_parsed;
  }

  bool Link() {
    glslang::TProgram program;
    for (Unit& unit : units_) program.addShader(&unit.shader);
    const bool is_linked =
        program.link(settings_.Messages()) && (!settings_.makes_spirv() || program.mapIO());
    Log(program.getInfoLog());
    List(program.getInfoDebugLog());
    if (!is_linked) return false;
    if (settings_.Has("-q") && program.buildReflection(settings_.ReflectionOptions())) {
      List(ListReflection(program));
    }
    for (size_t stage = 0; stage < std::size(kLanguages); ++stage) {
      if (const glslang::TIntermediate* tree = program.getIntermediate(kLanguages[stage])) {
        Emit(static_cast<int>(stage), *tree);
      }
    }
    return true;
  }

  void Emit(int stage, const glslang::TIntermediate& tree) {
    if (!settings_.makes_spirv()) return;
    std::vector<uint32_t> words;
    spv::SpvBuildLogger logger;
    glslang::SpvOptions options = settings_.SpirvOptions();
    glslang::GlslangToSpv(tree, words, &logger, &options);
    Log(logger.getAllMessages());
    receiver_.add_module(receiver_.self, stage, words.data(), words.size());
  }

  void Log(std::string_view text) { receiver_.add_log(receiver_.self, TextOf(text)); }
  void List(std::string_view text) { receiver_.add_listing(receiver_.self, TextOf(text)); }

  const GlslangSettings settings_;
  const TBuiltInResource limits_ = settings_.Limits();
  const Receiver& receiver_;
  Includer includer_;
  std::list<Unit> units_;
};

}  // namespace

CompileStatus Compile(std::span<const Source> sources, std::span<const Setting> settings,
                      const Receiver& receiver) {
  // Never undone, so that glslang builds its tables once for all compiles of a process.
  [[maybe_unused]] static const bool is_initialized = glslang::InitializeProcess();
  return Compilation(settings, receiver).Run(sources);
}

}  // namespace glslang_ext::bridge
