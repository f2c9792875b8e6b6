#include <algorithm>

#include "Driver/batch/json.h"
#include "Driver/batch/manifest.h"
#include "Driver/platform/folder.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext::batch {
namespace {

using platform::FileKind;

// `prefix` is empty or ends with a slash. `closed` has the identities of the folders above it, so
// that links can be followed without going round in circles.
std::optional<Failure> List(const std::string& prefix, const std::string& shown_folder,
                            const std::function<void(const std::string&)>& on_list,
                            std::vector<std::string> closed, Manifest& manifest) {
  const std::string path = prefix.empty() ? "." : prefix.substr(0, prefix.size() - 1);
  if (on_list) on_list(path);
  const std::optional<std::vector<std::string>> entries = platform::ListFolder(path);
  if (!entries) {
    const std::string reason = platform::LastError();
    return FailureAt(shown_folder + path, "cannot list this folder: " + reason);
  }
  manifest.listed_folders.push_back(path);
  closed.push_back(platform::StatusOf(path).identity);
  for (const std::string& entry : *entries) {
    if (entry.starts_with('.')) continue;
    const std::string name = prefix + entry;
    const platform::FileStatus status = platform::StatusOf(name);
    // A broken link is kept, for its job to report.
    const bool is_file = status.kind == FileKind::kRegular || status.kind == FileKind::kMissing;
    if (is_file && StageFromFileName(name)) {
      manifest.shaders.push_back({{.place = shown_folder + name, .source = name}});
    } else if (status.kind == FileKind::kFolder &&
               std::find(closed.begin(), closed.end(), status.identity) == closed.end()) {
      if (auto failure = List(name + '/', shown_folder, on_list, closed, manifest)) return failure;
    }
  }
  return std::nullopt;
}

}  // namespace

Result<Manifest> ListShaders(const std::string& skipped, const std::string& shown_folder,
                             const std::function<void(const std::string&)>& on_list) {
  Manifest manifest;
  if (auto failure =
          List("", shown_folder, on_list, {platform::StatusOf(skipped).identity}, manifest))
    return *failure;
  if (manifest.shaders.empty()) {
    return FailureAt(shown_folder.empty() ? "." : shown_folder,
                     "this folder has no shader, such as NAME.frag or NAME.comp.glsl");
  }
  return manifest;
}

}  // namespace glslang_ext::batch
