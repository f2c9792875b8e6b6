#include <algorithm>

#include "Driver/language_server/symbol_search.h"
#include "glslang-ext/preprocessor/limits.h"
#include "glslang-ext/preprocessor/spelling.h"

// A rename is made on a copy of the files, and every permutation is then compared with what it was.
// That finds clashes, captures and whatever macros do. What no permutation compiles cannot be
// compared, so the name must not be there.
namespace glslang_ext::lsp {
namespace {

using indexing::NameKind;
using indexing::WrittenName;

[[noreturn]] void Refuse(const WrittenName& name, const std::string& reason) {
  throw ResponseError{ErrorCode::kRequestFailed, "cannot rename `" + name.text + "`: " + reason};
}

WrittenName NameToRename(const Request& request) {
  const std::optional<WrittenName> name = request.NameAtPosition();
  if (!name) throw ResponseError{ErrorCode::kRequestFailed, "there is no name here to rename"};
  if (name->text.starts_with("gl_")) Refuse(*name, "it is built in");
  return *name;
}

// Empty unless it is a `#define`.
std::string_view MacroDefinedBy(const indexing::TextScan::Directive* directive) {
  const bool defines =
      directive != nullptr && directive->name() == "define" && directive->Subject() != nullptr;
  return defines ? directive->Subject()->name.text() : "";
}

// Such as `--resource-set-binding NAME 0 1` and `-u NAME:2`.
bool NamesResource(const GlslangFlag& flag, std::string_view name) {
  return std::any_of(flag.values.begin(), flag.values.end(), [&](std::string_view value) {
    return value.substr(0, value.find(':')) == name;
  });
}

class Renaming {
 public:
  Renaming(Request& request, const WrittenName& name, const std::string& new_name)
      : snapshot_(request.snapshot),
        request_(request),
        name_(name),
        new_name_(new_name),
        search_(request, name, new_name) {}

  JsonText Make() {
    CheckPlaces();
    CheckNames();
    CheckMacroBody();
    CheckUnexplained();
    CheckSkippedDefinitions();
    CheckLostIncludes();
    CompareCompiles();
    std::map<std::string, JsonText> edits;
    for (const FileRange& range : search_.found()) {
      edits.try_emplace(range.file, JsonText::List())
          .first->second.Add(snapshot_.At(range.file).EditOf(range.begin, range.end, new_name_));
    }
    JsonText changes = JsonText::Object();
    for (const auto& [file, list] : edits) changes.Set(snapshot_.At(file).uri(), list);
    return JsonText::Object({{"changes", changes}});
  }

 private:
  void CheckPlaces() {
    if (search_.found().empty())
      Refuse(name_, "it is not declared, or no permutation compiles it here without an error");
    bool is_declared = false;
    for (const FileRange& range : search_.found()) {
      if (range.file.empty()) Refuse(name_, "the compiler's flags or the manifest name it too");
      const auto found = search_.places().find(range);
      if (found == search_.places().end()) continue;
      const SymbolSearch::Place& place = found->second;
      if (place.is_pasted) Refuse(name_, "`##` makes this name at " + snapshot_.Describe(range));
      if (place.is_ambiguous)
        Refuse(name_, "at " + snapshot_.Describe(range) + " it also names something else");
      if (!place.is_declaration) continue;
      is_declared = true;
      is_member_ |= place.kind == NameKind::kMember;
      needs_dot_ &= place.needs_dot;
      is_function_ |= place.kind == NameKind::kFunction;
      is_local_ &= !place.functions.empty();
      functions_.insert(functions_.end(), place.functions.begin(), place.functions.end());
    }
    if (search_.is_builtin())
      Refuse(name_, is_declared ? "in some shader a use of it is built in" : "it is built in");
    if (!is_declared) {
      Refuse(name_, indexing::BuiltinMeaningOf(name_.text, false).empty()
                        ? "no shader defines it, so it may come from the compiler's flags"
                        : "it is built in");
    }
  }

  void CheckNames() const {
    if (const std::string_view meaning = indexing::BuiltinMeaningOf(new_name_, needs_dot_);
        !meaning.empty()) {
      Refuse(name_, '`' + new_name_ + "` is " + std::string(meaning));
    }
    if (const std::string_view meaning = indexing::BuiltinMeaningOf(name_.text, false);
        search_.is_macro() && !meaning.empty()) {
      Refuse(name_, "where the macro is not defined, it is " + std::string(meaning));
    }
    for (const SymbolSearch::SearchedShader& it : search_.searched()) {
      const CompileOptions& options = it.shader->base.options;
      if (is_function_ && name_.text == options.source_entry_point)
        Refuse(name_, "it is the entry point");
      for (const GlslangFlag& flag : options.glslang_flags) {
        for (const std::string* name : {&name_.text, &new_name_}) {
          if (!is_local_ && NamesResource(flag, *name))
            Refuse(name_, "the flag `" + flag.name + "` names `" + *name + '`');
        }
      }
    }
    for (const std::string& file : search_.files()) {
      for (const auto& use : UsesInDirectives(snapshot_.At(file).scan(), file, new_name_)) {
        const auto is_within = [&](const FileRange& range) {
          return use.function && use.function->Contains(range);
        };
        // A macro takes a name wherever it is defined, and a parameter within its macro.
        if (use.kind == NameKind::kMacro
                ? use.is_declaration || search_.is_macro()
                : std::any_of(search_.found().begin(), search_.found().end(), is_within)) {
          Refuse(name_, '`' + new_name_ + "` would clash with the macro or its parameter at " +
                            snapshot_.Describe(use.range));
        }
      }
    }
  }

  // A macro's parameter takes every word of its name in the body.
  void CheckMacroBody() const {
    const std::string& file = name_.range.file;
    const indexing::TextScan& scan = snapshot_.At(file).scan();
    const auto* directive = scan.DirectiveAt(name_.range.begin);
    if (directive == nullptr ||
        !directive->FindParameter(scan.IdentifierAt(name_.range.begin)->name))
      return;
    for (const Token& token : directive->tokens.subspan(3)) {
      if (token.kind == TokenKind::kIdentifier && token.name.text() == new_name_) {
        Refuse(name_, '`' + new_name_ + "` would clash with a name in the macro at " +
                          snapshot_.Describe({file, token.span.begin, token.span.end}));
      }
    }
  }

  // The macros that the functions name, and those that their bodies do in turn.
  std::set<std::string_view> NamesWithinReach() const {
    std::multimap<std::string_view, std::span<const Token>> definitions;
    for (const std::string& file : search_.files()) {
      for (const auto& directive : snapshot_.At(file).scan().directives()) {
        if (const std::string_view macro = MacroDefinedBy(&directive); !macro.empty())
          definitions.emplace(macro, directive.tokens);
      }
    }
    std::vector<std::span<const Token>> pending;
    for (const FileRange& function : functions_) {
      const indexing::TextScan& scan = snapshot_.At(function.file).scan();
      pending.push_back(
          scan.TokensBefore(function.end).subspan(scan.TokensBefore(function.begin).size()));
    }
    std::set<std::string_view> names;
    while (!pending.empty()) {
      const std::span<const Token> tokens = pending.back();
      pending.pop_back();
      for (const Token& token : tokens) {
        if (token.kind != TokenKind::kIdentifier || !names.insert(token.name.text()).second)
          continue;
        for (auto [it, end] = definitions.equal_range(token.name.text()); it != end; ++it)
          pending.push_back(it->second);
      }
    }
    return names;
  }

  void CheckUnexplained() const {
    const std::set<std::string_view> within_reach = NamesWithinReach();
    for (const std::string& file : search_.files()) {
      const indexing::TextScan& scan = snapshot_.At(file).scan();
      for (const std::string* name : {&name_.text, &new_name_}) {
        for (const Token* token : search_.UnexplainedIn(file, *name)) {
          const FileRange range{file, token->span.begin, token->span.end};
          const auto holds_it = [&](const FileRange& function) { return function.Contains(range); };
          const bool is_out_of_reach =
              is_local_ && std::none_of(functions_.begin(), functions_.end(), holds_it) &&
              !within_reach.contains(MacroDefinedBy(scan.DirectiveAt(range.begin)));
          const bool is_other_member =
              scan.FollowsDot(*token) && !is_member_ && !search_.is_macro();
          if (search_.found().contains(range) || is_out_of_reach || is_other_member) continue;
          Refuse(name_, "it is unknown what `" + *name + "` means at " + snapshot_.Describe(range) +
                            ", which has an error or which no permutation compiles");
        }
      }
    }
  }

  // Where such a `#define` is read, it takes over the uses that now mean something else.
  void CheckSkippedDefinitions() const {
    std::optional<FileRange> skipped;
    bool has_other_meaning = false;
    for (const auto& [range, place] : search_.places()) {
      if (place.kind == NameKind::kMacroParameter) {
        if (range == name_.range) return;
      } else if (place.kind != NameKind::kMacro) {
        has_other_meaning = true;
      } else if (place.is_declaration && !place.is_compiled) {
        skipped = range;
      }
    }
    if (!skipped || !has_other_meaning) return;
    Refuse(name_, "it is unknown which uses mean the macro at " + snapshot_.Describe(*skipped) +
                      ", which no permutation defines");
  }

  // Without the right `-I`, a shader that uses the name would be left behind.
  void CheckLostIncludes() const {
    if (is_local_) return;
    std::set<std::string> changed;
    for (const FileRange& range : search_.found())
      changed.insert(NameInFolder(snapshot_.At(range.file).path()));
    for (const LostInclude& lost : search_.lost_includes()) {
      if (!changed.contains(NameInFolder(lost.header))) continue;
      Refuse(name_, "the `#include` of `" + lost.header + "` at " + snapshot_.Describe(lost.range) +
                        " finds no file, so it is unknown whether that shader uses the name");
    }
  }

  void CompareCompiles() const {
    Snapshot renamed = snapshot_;
    for (auto range = search_.found().begin(); range != search_.found().end();) {
      const std::string file = range->file;
      const std::string_view old_text = snapshot_.At(file).text();
      std::string text;
      size_t copied = 0;
      for (; range != search_.found().end() && range->file == file; copied = (range++)->end)
        text.append(old_text.substr(copied, range->begin - copied)).append(new_name_);
      renamed.Replace(file, text.append(old_text.substr(copied)));
    }
    for (const SymbolSearch::SearchedShader& it : search_.searched()) {
      for (const size_t number : it.permutations) {
        request_.ThrowIfCancelled();
        const Compilation compilation = it.shader->Permutation(number);
        const indexing::ShaderIndex before(snapshot_.InputOf(compilation));
        const indexing::ShaderIndex after(renamed.InputOf(compilation));
        if (const auto difference = FindDifference(before, after, name_.text, new_name_)) {
          Refuse(name_, '`' + new_name_ + "` would clash at " +
                            snapshot_.Describe(difference->range) + ": " + difference->reason);
        }
      }
    }
  }

  Snapshot& snapshot_;
  const Request& request_;
  const WrittenName& name_;
  const std::string& new_name_;
  const SymbolSearch search_;
  bool is_member_ = false;
  bool needs_dot_ = true;
  bool is_function_ = false;
  bool is_local_ = true;
  std::vector<FileRange> functions_;  // That declare it, if it is local.
};

}  // namespace

JsonText PrepareRename(Request& request) {
  if (!request.NameAtPosition()) return {};
  const WrittenName name = NameToRename(request);
  for (const indexing::NameUse& use : UsesOf(request.IndexAround(name.range.begin), name.text)) {
    if (use.range == name.range && use.kind == NameKind::kKeyword && !use.is_guess)
      Refuse(name, "it is built in");
  }
  return JsonText::Object({{"range", request.file.RangeOf(name.range.begin, name.range.end)},
                           {"placeholder", name.text}});
}

JsonText Rename(Request& request) {
  const std::string new_name(ReadString(request.params, "newName"));
  const WrittenName name = NameToRename(request);
  if (new_name.empty() || new_name.size() > kMaxTokenLength || !StartsIdentifier(new_name[0]) ||
      !std::all_of(new_name.begin(), new_name.end(), IsWordCharacter)) {
    Refuse(name, '`' + new_name + "` is not an identifier");
  }
  if (new_name == name.text) return {};
  if (new_name.find("__") != std::string::npos)
    Refuse(name, "a name that contains `__` is reserved");
  if (const std::string manifest = request.workspace.BadManifest(); !manifest.empty())
    Refuse(name, "it is unknown which shaders there are, as `" + manifest + "` has an error");
  return Renaming(request, name, new_name).Make();
}

}  // namespace glslang_ext::lsp
