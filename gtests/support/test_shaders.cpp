#include "gtests/support/test_shaders.h"

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "glslang-ext/api/files.h"
#include "gtests/support/process.h"

namespace glslang_ext::test {

std::vector<std::string> FlagsIn(const std::string& source) {
  constexpr std::string_view kMarker = "// flags:";
  std::vector<std::string> flags;
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(kMarker)) continue;
    std::istringstream words(line.substr(kMarker.size()));
    for (std::string word; words >> word;) flags.push_back(word);
  }
  return flags;
}

bool IsUpdatingBaselines() { return std::getenv("GLSLANG_EXT_UPDATE_BASELINES") != nullptr; }

std::vector<std::string> ListTestShaders() {
  std::vector<std::string> names = ListFiles(kTestShaderFolder);
  std::erase_if(names, [](const std::string& name) { return !StageFromFileName(name); });
  return names;
}

std::vector<std::string> FlagsOfTestShader(const std::string& source) {
  std::vector<std::string> flags = FlagsIn(source);
  const auto sets_target = [](const std::string& flag) {
    return flag == "-V" || flag == "--target-env";
  };
  if (std::none_of(flags.begin(), flags.end(), sets_target)) {
    flags.insert(flags.end(), {"--target-env", "vulkan1.3"});
  }
  return flags;
}

}  // namespace glslang_ext::test
