#pragma once

#include <map>
#include <set>
#include <vector>

#include "Driver/language_server/request.h"

namespace glslang_ext::lsp {

// Finds where one symbol is named, in all shaders and permutations that can see it. A name in a
// header may mean another declaration in each shader, and those then count as one symbol.
class SymbolSearch {
 public:
  // What was learnt of one place that has the name.
  struct Place {
    std::set<FileRange> declarations;  // What it refers to.
    indexing::NameKind kind = indexing::NameKind::kKeyword;
    std::set<FileRange> functions;  // If it declares a local.
    bool is_declaration = false;
    bool is_pasted = false;
    bool is_compiled = false;  // Else only a directive tells what it is.
    bool needs_dot = false;
    bool is_ambiguous = false;  // It means several things in one compile, as a macro's body can.
  };
  struct SearchedShader {
    std::shared_ptr<const ProjectShader> shader;
    std::vector<size_t> permutations;
    std::set<std::string> files;  // That it may include.
  };

  // With a `new_name` it is for a rename: it takes every permutation, and no guess.
  SymbolSearch(Request& request, const indexing::WrittenName& name, std::string new_name = "");

  // In order. The file of one in the compiler's flags is empty.
  const std::set<FileRange>& found() const { return found_; }
  const std::map<FileRange, Place>& places() const { return places_; }
  const std::vector<SearchedShader>& searched() const { return searched_; }
  const std::set<std::string>& files() const { return files_; }
  // Of the shaders that were not searched.
  const std::vector<LostInclude>& lost_includes() const { return lost_includes_; }
  bool is_macro() const { return is_macro_; }
  bool is_builtin() const { return is_builtin_; }

  // The identifiers in a file that have the name or the new name, and whose meaning no compile
  // told.
  std::vector<const Token*> UnexplainedIn(const std::string& file, std::string_view name) const;

 private:
  void Search(std::shared_ptr<const ProjectShader> shader, std::set<std::string> files);
  void Add(const std::vector<indexing::NameUse>& uses, bool are_compiled = true);
  void Connect();

  Request& request_;
  const indexing::WrittenName name_;
  const std::string new_name_;
  std::map<FileRange, Place> places_;
  std::set<FileRange> places_of_new_name_;
  std::vector<SearchedShader> searched_;
  size_t compile_count_ = 0;
  std::set<std::string> files_;
  std::vector<LostInclude> lost_includes_;
  std::set<FileRange> found_;
  bool is_macro_ = false;
  bool is_builtin_ = false;
};

}  // namespace glslang_ext::lsp
