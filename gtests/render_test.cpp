#include "glslang-ext/base/render.h"

#include <gtest/gtest.h>

namespace glslang_ext {
namespace {

// An error on the `length` bytes from the first `@` of `text`, which follows another file.
std::string RenderAt(const std::string& text, uint32_t length) {
  SourceManager sources;
  sources.Add("other", "one\ntwo\n");
  const SourceFile& file = sources.Add("f", text);
  const auto begin = static_cast<uint32_t>(file.begin() + std::min(text.find('@'), text.size()));
  Diagnostics diagnostics;
  diagnostics.Error({begin, begin + length}, "name", "bad");
  return Render(diagnostics, sources, "main");
}

TEST(RenderTest, ShowsPlaceLineAndCaret) {
  EXPECT_EQ(RenderAt("a\r\nb @cd e\r\n", 3), "f:2:3: error: bad [name]\n  b @cd e\n    ^~~\n");
}

TEST(RenderTest, ClampsASpanToItsLine) {
  EXPECT_EQ(RenderAt("@a\nbcd", 6), "f:1:1: error: bad [name]\n  @a\n  ^~\n");
}

TEST(RenderTest, PointsPastTheEndOfAFile) {
  EXPECT_EQ(RenderAt("ab", 0), "f:1:3: error: bad [name]\n  ab\n    ^\n");
}

TEST(RenderTest, CountsCharactersAndKeepsTabs) {
  EXPECT_EQ(RenderAt("\té@é\x1B", 3), "f:1:3: error: bad [name]\n  \té@é?\n  \t ^~\n");
}

TEST(RenderTest, CutsALongLineAroundTheCaret) {
  const std::string text = std::string(1000, 'a') + '@' + std::string(1000, 'b');
  EXPECT_EQ(RenderAt(text, 1), "f:1:1001: error: bad [name]\n  ..." + text.substr(920, 160) +
                                   "...\n" + std::string(85, ' ') + "^\n");
}

TEST(RenderTest, GivesAPlacelessDiagnosticToTheMainFile) {
  Diagnostics diagnostics;
  diagnostics.Warning({}, "name", "odd");
  diagnostics.Note({}, "see");
  EXPECT_EQ(Render(diagnostics, {}, "main"), "main: warning: odd [name]\nmain: note: see\n");
}

}  // namespace
}  // namespace glslang_ext
