#pragma once

#include <gmock/gmock.h>

#include "gtests/support/process.h"

namespace glslang_ext::test {

// An empty folder in which shell scripts run our programs.
class ProgramTest : public ::testing::Test {
 protected:
  void Write(const std::string& name, std::string_view text) { WriteText(folder_ / name, text); }
  std::string Read(const std::string& name) { return ReadText(folder_ / name); }

  void WriteShader(const std::string& name, const std::string& declarations = "") {
    Write(name, "#version 460\n" + declarations + "\nvoid main() {}\n");
  }

  // `script` finds glslang-ext and glslc-ext on its path.
  Finished Run(const std::string& script) {
    return RunProgram({"sh", "-c", "PATH=\"$0:$PATH\"; " + script, GLSLANG_EXT_BINARY_DIR "/bin"},
                      folder_.path());
  }

  // What a script that must succeed prints.
  std::string Output(const std::string& script) {
    const Finished finished = Run(script);
    EXPECT_EQ(finished.status, 0) << script << '\n' << finished.err;
    return finished.out;
  }

  TemporaryFolder folder_;
};

}  // namespace glslang_ext::test
