#pragma once

#include <map>
#include <memory>
#include <span>

#include "Driver/batch/plan.h"
#include "Driver/language_server/compilation.h"
#include "Driver/language_server/server.h"
#include "Driver/language_server/settings.h"

namespace glslang_ext::lsp {

// A source with its flags, and the permutations that are built of it.
struct ProjectShader {
  size_t permutation_count() const { return plan ? jobs.size() : 1; }
  Compilation Permutation(size_t number) const;
  // The chosen one first. Of more than `most`, it takes that many from all over.
  std::vector<size_t> Sample(size_t most) const;

  Compilation base;
  std::string key;                          // Of its file.
  std::shared_ptr<const batch::Plan> plan;  // Null unless a manifest lists it.
  std::span<const batch::Job> jobs;
  size_t chosen = 0;
  size_t matches = 0;  // How many macros of the `permutation` setting that one agrees with.
};

using ProjectShaders = std::vector<std::shared_ptr<const ProjectShader>>;

// One folder of the workspace, and what its manifest says.
class Project {
 public:
  // `root` ends with a slash, or is empty if the editor has no folder open.
  Project(std::string root, const EditorSettings& settings, const FlagRules& rules);

  const std::string& root() const { return root_; }
  const std::string& manifest_path() const { return manifest_path_; }
  bool has_manifest_file() const { return manifest_text_.has_value(); }
  bool has_bad_manifest() const { return has_manifest_file() && !has_manifest_; }

  // Reads the manifest again, and says whether it has changed.
  bool Refresh(std::vector<std::string>& problems);

  // Null unless the manifest lists that file.
  const ProjectShader* Find(const std::string& key) const;
  // Those of the manifest; without one, those in the folder, which is listed anew.
  ProjectShaders Shaders() const;
  // For a file that the manifest does not list.
  ProjectShader Unlisted(const std::string& path, Stage stage) const;

 private:
  std::optional<Failure> Load(const std::string& text, std::vector<std::string>& problems);
  Result<std::vector<batch::ShaderSet>> Apply(const batch::Manifest& manifest) const;
  ProjectShader ShaderOf(const batch::ShaderSet& set) const;

  std::string root_;
  const EditorSettings& settings_;
  const FlagRules& rules_;
  std::string manifest_path_;
  bool is_loaded_ = false;
  std::optional<std::string> manifest_text_;

  std::string folder_;  // From which paths count.
  batch::FlagList common_flags_;
  batch::FlagList last_flags_;
  bool has_manifest_ = false;
  ProjectShaders shaders_;
  std::map<std::string, const ProjectShader*> by_key_;
};

}  // namespace glslang_ext::lsp
