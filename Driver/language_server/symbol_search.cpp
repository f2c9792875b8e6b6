#include "Driver/language_server/symbol_search.h"

#include <algorithm>

namespace glslang_ext::lsp {
namespace {

using indexing::NameKind;
using indexing::NameUse;

// A rename compiles each of them three times.
constexpr size_t kMaxCompiles = 100'000;

// No file is this long. These stand for the declarations that macros and built-ins do not have.
FileRange OfMacro() { return {"", UINT32_MAX, 0}; }
FileRange OfLanguage() { return {"", UINT32_MAX, 1}; }

}  // namespace

SymbolSearch::SymbolSearch(Request& request, const indexing::WrittenName& name,
                           std::string new_name)
    : request_(request), name_(name), new_name_(std::move(new_name)) {
  Snapshot& snapshot = request.snapshot;
  if (new_name_.empty()) Add(UsesOf(request.IndexAround(name.range.begin), name.text));
  ProjectShaders shaders = request.workspace.Shaders(/*with_closed=*/true);
  for (auto& [path, document] : request.workspace.documents().by_path()) {
    Compilation context = request.workspace.ContextOf(document, snapshot);
    if (context.is_alone)
      shaders.push_back(std::make_shared<ProjectShader>(ProjectShader{std::move(context)}));
  }
  std::vector<std::pair<std::shared_ptr<const ProjectShader>, IncludeClosure>> waiting;
  for (const auto& shader : shaders) {
    request.ThrowIfCancelled();
    waiting.emplace_back(shader, snapshot.ReachableFrom(shader->base));
  }
  // Each file that turns out to name the symbol brings in the shaders that may include it.
  std::set<std::string> followed;
  for (std::vector<std::string> pending = {name.range.file}; !pending.empty();) {
    for (const std::string& file : std::exchange(pending, {})) {
      for (auto& [shader, closure] : waiting) {
        if (shader != nullptr && closure.files.contains(file))
          Search(std::exchange(shader, nullptr), closure.files);
      }
    }
    Connect();
    for (const FileRange& range : found_) {
      if (followed.insert(range.file).second) pending.push_back(range.file);
    }
  }
  for (const auto& [shader, closure] : waiting) {
    if (shader != nullptr)
      lost_includes_.insert(lost_includes_.end(), closure.lost.begin(), closure.lost.end());
  }
}

void SymbolSearch::Search(std::shared_ptr<const ProjectShader> shader,
                          std::set<std::string> files) {
  Snapshot& snapshot = request_.snapshot;
  const bool renames = !new_name_.empty();
  compile_count_ += shader->permutation_count();
  if (renames && compile_count_ > kMaxCompiles) {
    throw ResponseError{ErrorCode::kRequestFailed,
                        "cannot rename `" + name_.text + "`: checking that passes the limit of " +
                            std::to_string(kMaxCompiles) + " permutations"};
  }
  for (const std::string& file : files) {
    if (!files_.insert(file).second) continue;
    Add(UsesInDirectives(snapshot.At(file).scan(), file, name_.text), /*are_compiled=*/false);
    for (const NameUse& use : UsesInDirectives(snapshot.At(file).scan(), file, new_name_))
      places_of_new_name_.insert(use.range);
  }
  std::vector<size_t> permutations = shader->Sample(renames ? SIZE_MAX : kSampledPermutations);
  for (const size_t number : permutations) {
    request_.ThrowIfCancelled();
    const indexing::ShaderIndex index(snapshot.InputOf(shader->Permutation(number)));
    Add(UsesOf(index, name_.text));
    if (!renames) continue;
    for (const NameUse& use : UsesOf(index, new_name_)) {
      if (!use.is_guess) places_of_new_name_.insert(use.range);
    }
  }
  searched_.push_back({std::move(shader), std::move(permutations), std::move(files)});
}

void SymbolSearch::Add(const std::vector<NameUse>& uses, bool are_compiled) {
  std::map<FileRange, FileRange> first_meanings;
  for (const NameUse& use : uses) {
    if (use.is_guess && !new_name_.empty()) continue;
    const FileRange declaration =
        use.declaration.value_or(use.kind == NameKind::kMacro ? OfMacro() : OfLanguage());
    Place& place = places_[use.range];
    place.declarations.insert(declaration);
    place.kind = use.kind;
    place.is_declaration |= use.is_declaration;
    place.is_pasted |= use.is_pasted;
    place.is_compiled |= are_compiled;
    place.needs_dot |= use.needs_dot;
    place.is_ambiguous |=
        first_meanings.emplace(use.range, declaration).first->second != declaration;
    if (use.function) place.functions.insert(*use.function);
  }
}

void SymbolSearch::Connect() {
  std::multimap<FileRange, FileRange> by_declaration;
  for (const auto& [range, place] : places_) {
    for (const FileRange& declaration : place.declarations)
      by_declaration.emplace(declaration, range);
  }
  found_.clear();
  std::set<FileRange> reached;
  std::vector<FileRange> pending;
  if (places_.contains(name_.range)) pending.push_back(*found_.insert(name_.range).first);
  while (!pending.empty()) {
    const Place& place = places_.at(pending.back());
    pending.pop_back();
    for (const FileRange& declaration : place.declarations) {
      if (!reached.insert(declaration).second) continue;
      for (auto [it, end] = by_declaration.equal_range(declaration); it != end; ++it) {
        if (found_.insert(it->second).second && !places_.at(it->second).is_ambiguous)
          pending.push_back(it->second);
      }
    }
  }
  is_macro_ = reached.contains(OfMacro());
  is_builtin_ = reached.contains(OfLanguage());

  // If the name means nothing else anywhere, it means the macro in skipped lines too.
  const auto is_macro_or_parameter = [](const auto& entry) {
    return entry.second.kind == NameKind::kMacroParameter ||
           entry.second.declarations == std::set{OfMacro()};
  };
  if (!is_macro_ || !std::all_of(places_.begin(), places_.end(), is_macro_or_parameter)) return;
  for (const std::string& file : files_) {
    for (const Token* token : UnexplainedIn(file, name_.text))
      found_.insert({file, token->span.begin, token->span.end});
  }
}

std::vector<const Token*> SymbolSearch::UnexplainedIn(const std::string& file,
                                                      std::string_view name) const {
  const indexing::TextScan& scan = request_.snapshot.At(file).scan();
  std::vector<const Token*> tokens;
  for (const Token& token : scan.tokens()) {
    if (token.kind != TokenKind::kIdentifier || token.name.text() != name) continue;
    const auto* directive = scan.DirectiveAt(token.span.begin);
    if (directive != nullptr && (&token == &directive->tokens[1] ||
                                 (directive->name() != "define" && directive->name() != "line"))) {
      continue;
    }
    const FileRange range{file, token.span.begin, token.span.end};
    if (name == name_.text ? !places_.contains(range) : !places_of_new_name_.contains(range))
      tokens.push_back(&token);
  }
  return tokens;
}

}  // namespace glslang_ext::lsp
