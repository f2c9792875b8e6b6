#include "StandAlone/build_paths.h"

#include "Driver/platform/folder.h"
#include "Driver/platform/path.h"

namespace glslang_ext {
namespace {

std::string WithSlash(const std::string& path) {
  return path.empty() || path.ends_with('/') ? path : path + '/';
}

}  // namespace

Result<BuildPaths> BuildPaths::Enter(const std::string& input) {
  const auto cannot = [](const std::string& action) {
    const std::string reason = platform::LastError();
    return Failure{"cannot " + action + ": " + reason};
  };
  const platform::FileKind kind = platform::StatusOf(input).kind;
  if (kind == platform::FileKind::kMissing) return cannot("read `" + input + '`');
  BuildPaths paths;
  if (kind != platform::FileKind::kFolder) paths.manifest_ = input.substr(input.rfind('/') + 1);
  paths.shown_folder_ = WithSlash(input.substr(0, input.size() - paths.manifest_.size()));
  if (paths.shown_folder_ == "./") paths.shown_folder_.clear();
  paths.user_folder_ = WithSlash(platform::WorkingFolder());
  if (paths.user_folder_.empty()) return cannot("find the working folder");
  if (!platform::SetWorkingFolder(paths.shown_folder_ + '.')) {
    return cannot("enter `" + paths.shown_folder_ + '`');
  }
  paths.working_folder_ = WithSlash(platform::WorkingFolder());
  return paths;
}

std::string BuildPaths::Absolute(const std::string& user_path) const {
  return platform::IsAbsolutePath(user_path) ? user_path : user_folder_ + user_path;
}

std::string BuildPaths::Relative(std::string user_path) const {
  user_path = platform::PortablePath(user_path);
  if (platform::IsAbsolutePath(user_path) || user_folder_ == working_folder_) return user_path;
  const std::string real = platform::RealPath(Absolute(user_path));
  std::string target = WithSlash(real.empty() ? Absolute(user_path) : real);
  std::string path;
  std::string_view common = working_folder_;
  for (; !target.starts_with(common); path += "../") {
    common = common.substr(0, common.rfind('/', common.size() - 2) + 1);
    // No relative path leads to another drive or server.
    if (platform::kIsWindows && common.size() < 3) return target;
  }
  path += target.substr(common.size());
  return path.empty() ? "." : path.substr(0, path.size() - 1);
}

std::string BuildPaths::ForUser(const std::string& path) const {
  return platform::IsAbsolutePath(path) ? path : shown_folder_ + path;
}

}  // namespace glslang_ext
