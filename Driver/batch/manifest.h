#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "Driver/batch/pipeline.h"
#include "Driver/batch/shader_set.h"
#include "glslang-ext/api/result.h"

// The two ways to say what to build. The flags are kept as words, for a command line's parser.
namespace glslang_ext::batch {

struct FlagList {
  std::string place;
  std::vector<std::string> words;
};

struct Manifest {
  struct Entry {
    ShaderSet set;  // As far as its `output`.
    FlagList flags;
  };

  FlagList flags;
  std::vector<Entry> shaders;
  std::vector<Pipeline> pipelines;          // As far as their `sources`.
  std::vector<std::string> listed_folders;  // A new file in one of them may be a new shader.
};

// A failure starts with its place in `file_name`.
Result<Manifest> ParseManifest(std::string_view text, std::string_view file_name);

// Every file under the working folder whose name gives a stage, in the order of their names. Hidden
// names, pipes, devices and the folder `skipped` are left out. Places start with `shown_folder`.
// `on_list` gets each folder before it is listed.
Result<Manifest> ListShaders(const std::string& skipped, const std::string& shown_folder,
                             const std::function<void(const std::string&)>& on_list = {});

}  // namespace glslang_ext::batch
