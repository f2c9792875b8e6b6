#pragma once

#include <list>
#include <string>
#include <vector>

#include "Driver/language_server/project.h"
#include "Driver/language_server/snapshot.h"

namespace glslang_ext::lsp {

// How many permutations of one shader a search looks at, unless it must see them all.
constexpr size_t kSampledPermutations = 256;

// The open documents and the projects, and in which job each document is checked.
class Workspace {
 public:
  explicit Workspace(const FlagRules& rules) : rules_(rules) {}

  Documents& documents() { return documents_; }
  const EditorSettings& settings() const { return settings_; }

  // Folders go by their URIs.
  void AddFolder(std::string_view uri);
  void RemoveFolder(std::string_view uri);
  void Configure(JsonView settings);
  // Catches up with those calls and with the manifests.
  void Refresh();
  // What has been wrong with the settings and the manifests since the last call.
  std::vector<std::string> TakeProblems() { return std::exchange(problems_, {}); }

  // The path of one that cannot be used, or empty.
  std::string BadManifest() const;

  Compilation ContextOf(Document& document, Snapshot& snapshot);
  // Those that are open come first. Without `with_closed` there are no others.
  ProjectShaders Shaders(bool with_closed);

 private:
  const Project& ProjectOf(const Document& document) const;
  const ProjectShader* FindListed(const std::string& key) const;
  std::optional<Compilation> FindIncluder(Document& header, Snapshot& snapshot);

  const FlagRules& rules_;
  Documents documents_;
  EditorSettings settings_;
  std::vector<std::string> roots_;
  std::list<Project> projects_;  // Empty only until Refresh.
  std::vector<std::string> problems_;
};

}  // namespace glslang_ext::lsp
