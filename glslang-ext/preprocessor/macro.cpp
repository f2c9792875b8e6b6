#include "glslang-ext/preprocessor/macro.h"

#include <algorithm>

#include "glslang-ext/base/extensions.h"
#include "glslang-ext/preprocessor/limits.h"

namespace glslang_ext {
namespace {

using enum TokenKind;
using Role = BodyItem::Role;

std::string_view StageMacro(Stage stage) {
  switch (stage) {
    case Stage::kVertex: return "GL_VERTEX_SHADER";
    case Stage::kTessControl: return "GL_TESSELLATION_CONTROL_SHADER";
    case Stage::kTessEvaluation: return "GL_TESSELLATION_EVALUATION_SHADER";
    case Stage::kGeometry: return "GL_GEOMETRY_SHADER";
    case Stage::kFragment: return "GL_FRAGMENT_SHADER";
    case Stage::kCompute: return "GL_COMPUTE_SHADER";
    case Stage::kTask: return "GL_TASK_SHADER_EXT";
    case Stage::kMesh: return "GL_MESH_SHADER_EXT";
    case Stage::kRayGeneration: return "GL_RAY_GENERATION_SHADER_EXT";
    case Stage::kIntersection: return "GL_INTERSECTION_SHADER_EXT";
    case Stage::kAnyHit: return "GL_ANY_HIT_SHADER_EXT";
    case Stage::kClosestHit: return "GL_CLOSEST_HIT_SHADER_EXT";
    case Stage::kMiss: return "GL_MISS_SHADER_EXT";
    case Stage::kCallable: break;
  }
  return "GL_CALLABLE_SHADER_EXT";
}

// The value of a predefined macro that is a constant; 0 for any other name.
int PredefinedValue(std::string_view name, const MacroEnvironment& environment) {
  const LanguageVersion version = environment.version;
  if (name == "__VERSION__") return version.number;
  if (name == "VULKAN") return environment.is_vulkan ? 100 : 0;
  if (!name.starts_with("GL_")) return 0;
  if (name == "GL_ES") return version.is_es;
  if (name == "GL_core_profile") return version.AtLeast(150, 0);
  if (name == "GL_FRAGMENT_PRECISION_HIGH") return version.AtLeast(130, 100);
  if (name == StageMacro(environment.stage)) return !version.is_es;
  const KnownExtension* extension = FindExtension(name);
  return extension != nullptr && version.AtLeast(extension->desktop_macro, extension->es_macro);
}

bool IsSameItem(const BodyItem& a, const BodyItem& b) {
  return a.role == b.role && a.kind == b.kind && a.flags == b.flags &&
         a.pastes_to_previous == b.pastes_to_previous && a.parameter == b.parameter &&
         a.name == b.name;
}

bool IsSameDefinition(const Macro& a, const Macro& b) {
  return a.kind == b.kind &&
         std::equal(a.parameters.begin(), a.parameters.end(), b.parameters.begin(),
                    b.parameters.end()) &&
         std::equal(a.body.begin(), a.body.end(), b.body.begin(), b.body.end(), IsSameItem);
}

// An operand of `##` is pasted as it is written.
void KeepUnexpanded(BodyItem& item) {
  if (item.role == Role::kExpandedArgument) item.role = Role::kRawArgument;
}

}  // namespace

MacroTable::Slot& MacroTable::LookUp(Name name) {
  if (name.index() >= slots_.size()) slots_.resize(size_t{context_.names.size()} * 2 + 64);
  // Every name in the source comes by here, and few start as a predefined one does.
  const char first = name.text()[0];
  const bool may_be_predefined = first == '_' || first == 'G' || first == 'V';
  return slots_[name.index()] = {may_be_predefined ? MakePredefined(name.text()) : nullptr, true};
}

Macro* MacroTable::MakePredefined(std::string_view name) {
  Arena& arena = context_.arena;
  if (name == "__LINE__") return arena.New<Macro>(Macro::Kind::kLine);
  if (name == "__FILE__") return arena.New<Macro>(Macro::Kind::kFile);
  const int value = PredefinedValue(name, environment_);
  if (value == 0) return nullptr;
  const BodyItem* number = arena.New<BodyItem>(
      BodyItem{.kind = kNumber, .name = context_.names.Intern(ToString(value))});
  return arena.New<Macro>(Macro{.body = {number, 1}});
}

// GLSL 4.60, section 3.3.
bool MacroTable::CheckName(const Token& name) {
  const std::string_view text = name.name.text();
  const bool is_predefined = text == "__LINE__" || text == "__FILE__" || text == "__VERSION__";
  if (text == "defined" || text.starts_with("GL_") ||
      (is_predefined && environment_.version.is_es)) {
    context_.diagnostics.Error(name.span, "reserved-macro-name",
                               "`{}` is reserved, and cannot be defined or undefined", text);
    return false;
  }
  if (text.find("__") != std::string_view::npos) {
    context_.diagnostics.Warning(name.span, "double-underscore-macro",
                                 "`{}` is reserved, as is every name that contains `__`", text);
  }
  return true;
}

void MacroTable::Define(const Token& name, Lexer& lexer, bool may_be_reserved) {
  if (!may_be_reserved && !CheckName(name)) return;
  parameters_.clear();
  Token token = lexer.Next();
  const bool is_function = token.kind == kLeftParen && (token.flags & kAfterSpace) == 0;
  if (is_function) {
    if (!ReadParameters(name, lexer)) return;
    token = lexer.Next();
  }
  if (!ReadBody(token, lexer)) return;

  Arena& arena = context_.arena;
  Macro* macro =
      arena.New<Macro>(Macro{.kind = is_function ? Macro::Kind::kFunction : Macro::Kind::kObject,
                             .defined_at = name.span,
                             .parameters = arena.Copy(parameters_),
                             .body = arena.Copy(body_)});
  const Macro* earlier = std::exchange(SlotOf(name.name).macro, macro);
  if (earlier == nullptr || IsSameDefinition(*earlier, *macro)) return;
  context_.diagnostics.Error(name.span, "macro-redefined", "`{}` is already defined differently",
                             name.name);
  if (earlier->defined_at.begin != 0) {
    context_.diagnostics.Note(earlier->defined_at, "the earlier definition is here");
  }
}

void MacroTable::Undefine(const Token& name, bool may_be_reserved) {
  if (may_be_reserved || CheckName(name)) SlotOf(name.name).macro = nullptr;
}

bool MacroTable::ReadParameters(const Token& name, Lexer& lexer) {
  Diagnostics& diagnostics = context_.diagnostics;
  Token token = lexer.Next();
  if (token.kind == kRightParen) return true;
  while (token.kind == kIdentifier) {
    if (std::find(parameters_.begin(), parameters_.end(), token.name) != parameters_.end()) {
      diagnostics.Error(token.span, "duplicate-macro-parameter",
                        "`{}` already has a parameter `{}`", name.name, token.name);
      return false;
    }
    if (parameters_.size() == kMaxMacroParameters) {
      diagnostics.Error(token.span, "too-many-macro-parameters",
                        "`{}` has more than the limit of {} parameters", name.name,
                        kMaxMacroParameters);
      return false;
    }
    parameters_.push_back(token.name);
    token = lexer.Next();
    if (token.kind == kRightParen) return true;
    if (token.kind != kComma) break;
    token = lexer.Next();
  }
  diagnostics.Error(token.span, "malformed-macro-parameters",
                    "the parameters of `{}` must be names between commas, closed by `)`",
                    name.name);
  return false;
}

BodyItem MacroTable::MakeItem(const Token& token) const {
  BodyItem item{
      .kind = token.kind, .flags = token.flags, .written_at = token.span.begin, .name = token.name};
  if (token.kind != kIdentifier) return item;
  const auto parameter = std::find(parameters_.begin(), parameters_.end(), token.name);
  if (parameter != parameters_.end()) {
    item.role = Role::kExpandedArgument;
    item.parameter = static_cast<uint16_t>(parameter - parameters_.begin());
  }
  return item;
}

bool MacroTable::ReadBody(Token token, Lexer& lexer) {
  body_.clear();
  token.flags = 0;
  std::optional<Span> open_paste;
  for (; token.kind != kEnd; token = lexer.Next()) {
    if (token.kind == kHashHash) {
      open_paste = token.span;
      if (body_.empty()) break;
      KeepUnexpanded(body_.back());
      continue;
    }
    BodyItem item = MakeItem(token);
    if (open_paste) {
      open_paste.reset();
      item.pastes_to_previous = true;
      KeepUnexpanded(item);
    } else if (item.role != Role::kToken && !body_.empty() && body_.back().kind == kHash) {
      item.role = Role::kQuotedArgument;
      item.flags = body_.back().flags;
      item.pastes_to_previous = body_.back().pastes_to_previous;
      body_.pop_back();
    }
    // The rest of a body this long would only cost memory: no use of it stays within the limit.
    if (body_.size() <= kMaxExpansionTokens) body_.push_back(item);
  }
  if (open_paste) {
    context_.diagnostics.Error(*open_paste, "paste-at-end", "`##` needs a token on each side");
  }
  return !open_paste;
}

}  // namespace glslang_ext
