#include "glslang-ext/preprocessor/print.h"

#include <algorithm>
#include <utility>

#include "glslang-ext/preprocessor/limits.h"
#include "glslang-ext/preprocessor/spelling.h"

namespace glslang_ext {
namespace {

// A longer run of empty lines is written as a `#line`.
constexpr int64_t kMaxEmptyLines = 8;

class Printer {
 public:
  Printer(const TokenStream& stream, const SourceManager& sources, bool names_files)
      : stream_(stream), sources_(sources), names_files_(names_files) {
    // Among other files, the shader's own name has to be said too.
    const bool says_own_name = names_files && !stream.provenance.inclusions.empty();
    if (!sources.files().empty() && !says_own_name) file_ = sources.files().front()->name();
  }

  std::string Print(Diagnostics& diagnostics) && {
    auto directive = stream_.directives.begin();
    for (uint32_t index = 0; index < stream_.tokens.size(); ++index) {
      for (; directive != stream_.directives.end() && directive->token_index == index &&
             !is_too_long();
           ++directive) {
        PrintDirective(*directive);
      }
      const Token& token = stream_.tokens[index];
      if (token.kind != TokenKind::kEnd) Print(token);
      if (!is_too_long()) continue;
      diagnostics.Error(token.span, "printed-size-limit",
                        "the preprocessed text passes the limit of {} MiB", kMaxPrintedBytes >> 20);
      return "";
    }
    EndLine();
    return std::move(text_);
  }

 private:
  bool is_too_long() const { return text_.size() > kMaxPrintedBytes; }
  bool at_line_start() const { return text_.empty() || text_.back() == '\n'; }

  void EndLine() {
    if (at_line_start()) return;
    text_ += '\n';
    ++line_;
  }

  // Starts the line that stands for the place `offset`.
  void MoveTo(uint32_t offset) {
    EndLine();
    const SourceFile& source = *sources_.FileAt(offset);
    const std::string_view file = names_files_ || may_name_files_ ? source.NameAt(offset) : file_;
    const int64_t line = source.LineAt(offset);
    if (file == file_ && line >= line_ && line - line_ <= kMaxEmptyLines) {
      text_.append(line - line_, '\n');
    } else {
      if (file != file_ && !std::exchange(may_name_files_, true)) {
        text_ += "#extension GL_GOOGLE_cpp_style_line_directive : enable\n";
      }
      text_ += "#line " + ToString(stream_.version.AtLeast(330, 100) ? line : line - 1);
      if (file != file_) text_ += ' ' + QuoteFileName(file);
      text_ += '\n';
    }
    file_ = file;
    line_ = line;
  }

  void PrintDirective(const KeptDirective& directive) {
    // Not even `#line` may come before `#version`.
    if (!directive.text.starts_with("#version")) MoveTo(directive.span.begin);
    text_ += directive.text;
    EndLine();
    if (directive.text.starts_with("#extension")) {
      const ExtensionSet& enabled = stream_.extension_changes[changes_printed_++].enabled;
      const bool keeps_ours =
          names_files_ && may_name_files_ && !directive.text.ends_with("disable");
      may_name_files_ = keeps_ours || enabled.Has(Extension::kCppStyleLineDirective);
    }
  }

  void Print(const Token& token) {
    const std::string spelling = token.kind == TokenKind::kString
                                     ? '"' + Escape(token.name.text()) + '"'
                                     : std::string(Spelling(token));
    if ((token.flags & kStartsLine) != 0 || at_line_start()) {
      MoveTo(token.span.begin);
      Indent(token.span.begin);
    } else if ((token.flags & kAfterSpace) != 0 || WouldMerge(spelling)) {
      text_ += ' ';
    }
    text_ += spelling;
    previous_ = spelling;
  }

  void Indent(uint32_t offset) {
    const std::string_view line = sources_.FileAt(offset)->Locate(offset).line_text;
    text_ += line.substr(0, line.find_first_not_of(" \t"));
  }

  // Macros can put tokens side by side that would be read back as another token, or a comment.
  bool WouldMerge(const std::string& spelling) const {
    const std::string both = previous_ + spelling;
    return ScanLexeme(both.c_str()).length != previous_.size() || both.starts_with("//") ||
           both.starts_with("/*");
  }

  const TokenStream& stream_;
  const SourceManager& sources_;
  const bool names_files_;
  std::string text_;
  std::string previous_;
  std::string_view file_;
  int64_t line_ = 1;
  size_t changes_printed_ = 0;
  bool may_name_files_ = false;
};

}  // namespace

std::string PrintTokens(const TokenStream& stream, const SourceManager& sources,
                        Diagnostics& diagnostics, bool names_files) {
  return Printer(stream, sources, names_files).Print(diagnostics);
}

std::string QuoteFileName(std::string_view name) {
  std::string text(name);
  std::replace_if(
      text.begin(), text.end(), [](char c) { return c == '"' || c == '\n' || c == '\r'; }, '?');
  if (text.ends_with('\\')) text.back() = '?';
  return '"' + text + '"';
}

}  // namespace glslang_ext
