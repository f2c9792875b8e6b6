#pragma once

#include <string>

#include "glslang-ext/api/result.h"

namespace glslang_ext {

// A build works in the folder of its manifest, so that no module records where the checkout lies.
// This relates that folder to the one that the user is in.
class BuildPaths {
 public:
  // Changes the working folder to `input`, or to its folder if it is a file.
  static Result<BuildPaths> Enter(const std::string& input);

  bool is_of_manifest() const { return !manifest_.empty(); }
  // As a path in the working folder.
  const std::string& manifest() const { return manifest_; }
  // The working folder as the user named it: empty, or with a slash at its end.
  const std::string& shown_folder() const { return shown_folder_; }
  const std::string& working_folder() const { return working_folder_; }

  // Two ways to reach from the working folder what the user named from theirs.
  std::string Absolute(const std::string& user_path) const;
  std::string Relative(std::string user_path) const;
  // The other way round.
  std::string ForUser(const std::string& path) const;

 private:
  std::string manifest_;
  std::string shown_folder_;
  // Absolute, without links, and with a slash at the end.
  std::string user_folder_;
  std::string working_folder_;
};

}  // namespace glslang_ext
