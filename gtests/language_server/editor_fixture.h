#pragma once

#include <gmock/gmock.h>

#include "gtests/language_server/client.h"
#include "gtests/support/process.h"

namespace glslang_ext::test {

// An editor with an empty folder as its workspace. In the text of a file, `@` marks the cursor.
class EditorTest : public ::testing::Test {
 protected:
  using Lines = std::vector<std::string>;

  void TearDown() override;

  // Open calls it if need be. The arguments are JSON.
  ServerMessage Start(const std::string& settings = "null", const std::string& capabilities = "");

  std::string Uri(const std::string& name) const;
  void Write(const std::string& name, std::string_view text) { WriteText(folder_ / name, text); }
  // It builds a.frag with each of `count` values of A and of B.
  void WriteSquareManifest(int count);
  // Also to give an open file another text.
  void Open(const std::string& name, std::string text);
  // Opens a.frag, with `#version 460` as its line 0.
  void OpenShader(const std::string& text) { Open("a.frag", "#version 460\n" + text); }
  void Close(const std::string& name);
  std::string TextOf(const std::string& name) const;

  // `method` follows "textDocument/". `more` are further parameters.
  ServerMessage AskAtCursor(const std::string& method,
                            std::initializer_list<JsonText::Field> more = {});
  // "1:4-1:9 undeclared-identifier", with lines and characters from 0.
  Lines Diagnostics(const std::string& name = "a.frag");
  JsonView Diagnostic(const std::string& name = "a.frag", size_t number = 0);
  // "a.frag 1:4-1:9" for each.
  Lines Locations(JsonView locations) const;
  std::string NameOf(std::string_view uri) const;

  TemporaryFolder folder_;
  LanguageClient client_;
  bool is_started_ = false;
  std::map<std::string, std::string> open_;
  std::string cursor_file_;
  lsp::TextPosition cursor_;
};

// "1:4-1:9"
std::string RangeText(JsonView range);

}  // namespace glslang_ext::test
