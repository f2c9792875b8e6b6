#include "Driver/language_server/workspace.h"

#include <algorithm>

#include "Driver/language_server/uri.h"
#include "glslang-ext/api/files.h"
#include "glslang-ext/preprocessor/version.h"

namespace glslang_ext::lsp {
namespace {

// Empty if it names no folder.
std::string RootOf(std::string_view uri) {
  const std::string path = PathOfUri(uri).value_or("");
  return path.empty() || path.ends_with('/') ? path : path + '/';
}

bool Reads(const Compilation& compilation, const std::string& key, Snapshot& snapshot) {
  return !indexing::PreprocessedShader(snapshot.InputOf(compilation)).ReadingsOf(key).empty();
}

}  // namespace

void Workspace::AddFolder(std::string_view uri) {
  RemoveFolder(uri);
  if (!RootOf(uri).empty()) roots_.push_back(RootOf(uri));
}

void Workspace::RemoveFolder(std::string_view uri) {
  std::erase(roots_, RootOf(uri));
  projects_.clear();
}

void Workspace::Configure(JsonView settings) {
  std::optional<EditorSettings> read = EditorSettings::Read(settings, problems_);
  if (!read) return;
  settings_ = std::move(*read);
  projects_.clear();
}

void Workspace::Refresh() {
  const bool is_new = projects_.empty();
  if (is_new) {
    for (const std::string& root : roots_) projects_.emplace_back(root, settings_, rules_);
    if (roots_.empty()) projects_.emplace_back("", settings_, rules_);
  }
  for (Project& project : projects_) {
    if (project.Refresh(problems_)) documents_.MarkAllStale();
  }
  if (is_new && !settings_.manifest.empty() &&
      std::none_of(projects_.begin(), projects_.end(), std::mem_fn(&Project::has_manifest_file))) {
    problems_.push_back("cannot find the manifest `" + projects_.front().manifest_path() + '`');
  }
}

std::string Workspace::BadManifest() const {
  for (const Project& project : projects_) {
    if (project.has_bad_manifest()) return project.manifest_path();
  }
  return "";
}

const Project& Workspace::ProjectOf(const Document& document) const {
  const Project* innermost = nullptr;
  for (const Project& project : projects_) {
    if (document.path.starts_with(project.root()) &&
        (innermost == nullptr || project.root().size() > innermost->root().size())) {
      innermost = &project;
    }
  }
  return innermost != nullptr ? *innermost : projects_.front();
}

const ProjectShader* Workspace::FindListed(const std::string& key) const {
  for (const Project& project : projects_) {
    if (const ProjectShader* shader = project.Find(key)) return shader;
  }
  return nullptr;
}

ProjectShaders Workspace::Shaders(bool with_closed) {
  ProjectShaders shaders;
  std::set<std::string> unlisted;
  for (const auto& [path, document] : documents_.by_path()) {
    const std::optional<Stage> stage = StageFromFileName(path);
    if (const ProjectShader* listed = FindListed(document.key)) {
      shaders.push_back(std::make_shared<ProjectShader>(*listed));
    } else if (stage && unlisted.insert(document.key).second) {
      shaders.push_back(
          std::make_shared<ProjectShader>(ProjectOf(document).Unlisted(path, *stage)));
    }
  }
  if (!with_closed) return shaders;
  for (const Project& project : projects_) {
    for (auto& shader : project.Shaders()) {
      const bool is_added =
          unlisted.contains(shader->key) ||
          (FindListed(shader->key) == shader.get() && documents_.Find(shader->key));
      if (!is_added) shaders.push_back(std::move(shader));
    }
  }
  return shaders;
}

std::optional<Compilation> Workspace::FindIncluder(Document& header, Snapshot& snapshot) {
  if (header.includer && Reads(*header.includer, header.key, snapshot)) return header.includer;
  // Reading every shader takes too long to do at each keystroke.
  const bool with_closed = !std::exchange(header.has_searched, true) || header.includer;
  header.includer.reset();
  ProjectShaders candidates;
  const auto try_permutation = [&](const ProjectShader& shader, size_t number) {
    Compilation compilation = shader.Permutation(number);
    if (Reads(compilation, header.key, snapshot)) header.includer = std::move(compilation);
    return header.includer.has_value();
  };
  for (auto& shader : Shaders(with_closed)) {
    if (shader->key == header.key ||
        !snapshot.ReachableFrom(shader->base).files.contains(header.key))
      continue;
    if (try_permutation(*shader, shader->chosen)) return header.includer;
    if (with_closed) candidates.push_back(std::move(shader));
  }
  // Another open header may have come to include it.
  for (const auto& [path, other] : documents_.by_path()) {
    if (other.includer && Reads(*other.includer, header.key, snapshot))
      return header.includer = other.includer;
  }
  for (const auto& shader : candidates) {
    for (const size_t number : shader->Sample(kSampledPermutations)) {
      if (try_permutation(*shader, number)) return header.includer;
    }
  }
  return std::nullopt;
}

Compilation Workspace::ContextOf(Document& document, Snapshot& snapshot) {
  if (const ProjectShader* listed = FindListed(document.key))
    return listed->Permutation(listed->chosen);
  const std::optional<Stage> stage = StageFromFileName(document.path);
  const bool has_version = snapshot.Read(document.path)->scan().FindDirective("version") != nullptr;
  // Some headers are named as shaders are.
  if (!stage || !has_version) {
    if (std::optional<Compilation> includer = FindIncluder(document, snapshot)) return *includer;
  }
  if (stage) return ProjectOf(document).Unlisted(document.path, *stage).base;
  const bool has_workgroup = document.text.find("local_size_") != std::string::npos;
  Compilation alone =
      ProjectOf(document)
          .Unlisted(document.path, has_workgroup ? Stage::kCompute : Stage::kFragment)
          .base;
  alone.is_alone = true;
  if (!has_version && !alone.options.version) alone.options.version = kLatestVersion;
  return alone;
}

}  // namespace glslang_ext::lsp
