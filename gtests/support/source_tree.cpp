#include "gtests/support/source_tree.h"

#include <filesystem>

#include "gtests/support/process.h"

namespace glslang_ext::test {

namespace fs = std::filesystem;

std::set<std::string> ProductFolders() {
  const std::set<std::string> others = {"benchmark", "build",  "editors", "examples",
                                        "fuzz",      "gtests", "Test"};
  std::set<std::string> folders;
  for (const fs::directory_entry& entry : fs::directory_iterator(GLSLANG_EXT_SOURCE_DIR)) {
    const std::string name = entry.path().filename();
    if (entry.is_directory() && !name.starts_with('.') && !others.contains(name) &&
        !fs::exists(entry.path() / "CMakeCache.txt")) {
      folders.insert(name);
    }
  }
  return folders;
}

FileTexts FilesUnder(std::string_view folder, std::initializer_list<std::string_view> endings) {
  const fs::path root = GLSLANG_EXT_SOURCE_DIR;
  FileTexts files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root / folder)) {
    const std::string path = entry.path().lexically_relative(root);
    for (const std::string_view ending : endings) {
      if (path.ends_with(ending)) files[path] = ReadText(entry.path());
    }
  }
  return files;
}

}  // namespace glslang_ext::test
