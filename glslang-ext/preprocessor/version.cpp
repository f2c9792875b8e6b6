#include "glslang-ext/preprocessor/version.h"

#include <algorithm>
#include <charconv>

#include "glslang-ext/preprocessor/condition.h"

namespace glslang_ext {
namespace {

using enum TokenKind;

constexpr int kDesktopVersions[] = {110, 120, 130, 140, 150, 330, 400,
                                    410, 420, 430, 440, 450, 460};
constexpr int kEsVersions[] = {100, 300, 310, 320};

bool Contains(std::span<const int> versions, int number) {
  return std::find(versions.begin(), versions.end(), number) != versions.end();
}

// A pair of first versions; 0 for none.
struct Since {
  int desktop;
  int es;
};

std::string ToString(Since since) {
  std::string text = "`#version " + std::to_string(since.desktop) + "`";
  if (since.es != 0) text += " or `#version " + std::to_string(since.es) + " es`";
  return text + ", or later";
}

struct StageRule {
  Since available;
  Since core;
  Extension extension = Extension::kNone;  // Needed until it is core.
};

StageRule RuleFor(Stage stage) {
  switch (stage) {
    case Stage::kVertex:
    case Stage::kFragment: return {{140, 310}};
    case Stage::kTessControl:
    case Stage::kTessEvaluation: return {{150, 310}, {400, 320}, Extension::kTessellationShader};
    case Stage::kGeometry: return {{150, 310}, {150, 320}, Extension::kGeometryShader};
    case Stage::kCompute: return {{420, 310}, {430, 310}, Extension::kComputeShader};
    case Stage::kTask:
    case Stage::kMesh: return {{450, 320}, {0, 0}, Extension::kMeshShader};
    default: return {{460, 0}};
  }
}

bool CheckAtLeast(LanguageVersion version, Since since, std::string_view subject, Span span,
                  Diagnostics& diagnostics) {
  if (version.AtLeast(since.desktop, since.es)) return true;
  diagnostics.Error(span, "version-too-low", "{} needs {}", subject, ToString(since));
  return false;
}

// Why `profile`, which may be empty, does not go with the version `number`; empty if it does.
std::string_view ProfileMismatch(int number, std::string_view profile) {
  const bool needs_es = number >= 300 && Contains(kEsVersions, number);
  if (needs_es) return profile == "es" ? "" : "needs the profile `es`";
  if (profile.empty()) return "";
  if (number < 150) return "takes no profile";
  if (profile == "core" || profile == "compatibility") return "";
  return "takes only the profiles `core` and `compatibility`";
}

// From after `#version`. If the version is overridden, only the syntax matters.
std::optional<VersionDirective> ParseVersion(Span start, Lexer& lexer, bool is_overridden,
                                             Diagnostics& diagnostics) {
  const Token number_token = lexer.Next();
  const std::string_view digits = number_token.kind == kNumber ? number_token.name.text() : "";
  int number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc() || end != digits.data() + digits.size()) {
    ReportExpected("a version number", number_token, diagnostics);
    return std::nullopt;
  }
  Token last = number_token;
  Token token = lexer.Next();
  std::string_view profile;
  if (token.kind == kIdentifier) {
    profile = token.name.text();
    last = std::exchange(token, lexer.Next());
  }
  if (token.kind != kEnd) {
    ReportExpected("the end of `#version`", token, diagnostics);
    return std::nullopt;
  }

  const VersionDirective directive{
      {number, Contains(kEsVersions, number)}, Join(start, last.span), profile == "compatibility"};
  if (is_overridden) return directive;
  if (!IsKnownVersion(number)) {
    diagnostics.Error(number_token.span, "unknown-version", "there is no GLSL version {}", number);
    return std::nullopt;
  }
  if (const std::string_view mismatch = ProfileMismatch(number, profile); !mismatch.empty()) {
    diagnostics.Error(last.span, "wrong-profile", "version {} {}", number, mismatch);
    return std::nullopt;
  }
  return directive;
}

bool CheckForVulkan(const SourceFile& file, const VersionDirective& directive, Stage stage,
                    Diagnostics& diagnostics) {
  if (directive.is_compatibility) {
    diagnostics.Error(directive.span, "compatibility-profile",
                      "Vulkan has no `compatibility` profile");
    return false;
  }
  const Span span = directive.span.begin != 0 ? directive.span : Span{file.begin(), file.begin()};
  const std::string subject = "for Vulkan, a " + std::string(ToString(stage)) + " shader";
  return CheckAtLeast(directive.version, RuleFor(stage).available, subject, span, diagnostics);
}

// ESSL 3.20, section 3.3: not even a comment or an empty line may come first.
bool CheckEsPlacement(const SourceFile& file, const VersionDirective& directive,
                      Diagnostics& diagnostics) {
  const size_t first = file.text().find_first_not_of(" \t");
  if (!directive.version.AtLeast(0, 300) || file.begin() + first == directive.span.begin) {
    return true;
  }
  diagnostics.Error(directive.span, "version-not-first",
                    "an ESSL `#version` must come before comments and empty lines too");
  return false;
}

}  // namespace

bool IsKnownVersion(int number) {
  return Contains(kDesktopVersions, number) || Contains(kEsVersions, number);
}

std::optional<VersionDirective> ReadVersion(const SourceFile& file, Lexer& lexer,
                                            const PreprocessOptions& options,
                                            Diagnostics& diagnostics) {
  std::optional<VersionDirective> directive = VersionDirective();
  if (const std::optional<Span> start = lexer.TakeDirective("version")) {
    directive = ParseVersion(*start, lexer, options.version.has_value(), diagnostics);
    lexer.EndDirective();
    if (!directive) return std::nullopt;
    if (!options.version && !CheckEsPlacement(file, *directive, diagnostics)) return std::nullopt;
  } else if (options.is_vulkan && !options.version) {
    if (options.recorder != nullptr) return std::nullopt;  // It goes on from the first token.
    diagnostics.Error(lexer.Next().span, "missing-version",
                      "a shader must begin with `#version`, such as `#version 460`");
    return std::nullopt;
  }
  if (options.version) *directive = {*options.version, directive->span};
  if (options.is_vulkan && !CheckForVulkan(file, *directive, options.stage, diagnostics)) {
    return std::nullopt;
  }
  return directive;
}

std::string ToString(const VersionDirective& directive) {
  std::string text = "#version " + std::to_string(directive.version.number);
  if (directive.version.AtLeast(0, 300)) text += " es";
  if (directive.is_compatibility) text += " compatibility";
  return text;
}

void CheckExtensionFits(Extension extension, Span span, LanguageVersion version,
                        const PreprocessOptions& options, Diagnostics& diagnostics) {
  if (extension != Extension::kMeshShader && extension != Extension::kRayTracing) return;
  if (options.target.spirv_minor < 4) {
    diagnostics.Error(span, "target-too-low",
                      "`{}` needs SPIR-V 1.4, as `--target-env vulkan1.2` or later gives",
                      extension);
  }
  if (extension != Extension::kMeshShader) return;
  const Stage stage = options.stage;
  if (stage != Stage::kTask && stage != Stage::kMesh && stage != Stage::kFragment) {
    diagnostics.Error(span, "extension-not-in-stage", "`{}` is not available in the {} stage",
                      extension, stage);
  }
  CheckAtLeast(version, RuleFor(Stage::kMesh).available, "`GL_EXT_mesh_shader`", span, diagnostics);
}

void CheckStageIsEnabled(Stage stage, const VersionDirective& directive,
                         const ExtensionSet& ever_enabled, Diagnostics& diagnostics) {
  const StageRule rule = RuleFor(stage);
  if (rule.extension == Extension::kNone || ever_enabled.Has(rule.extension) ||
      directive.version.AtLeast(rule.core.desktop, rule.core.es)) {
    return;
  }
  diagnostics.Error(directive.span, "stage-needs-extension",
                    "in this version, a {} shader needs `#extension {} : require`", stage,
                    rule.extension);
}

}  // namespace glslang_ext
