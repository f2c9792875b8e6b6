#include <span>
#include <string_view>

#include "StandAlone/compile_command.h"

int main(int argc, char** argv) {
  const std::span<char*> words(argv + 1, argv + argc);
  return glslang_ext::RunCompile(words);
}
