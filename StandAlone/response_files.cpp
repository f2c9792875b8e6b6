#include "StandAlone/response_files.h"

#include <algorithm>
#include <optional>

#include "Driver/platform/file_status.h"
#include "Driver/platform/path.h"
#include "StandAlone/subcommand.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext {
namespace {

using Text = std::string_view;
using Words = std::vector<std::string>;

constexpr size_t kMaxFiles = 256;
constexpr Text kSpaces = " \t\r\n\v\f";

// Takes a run of backslashes from `text`. Returns the characters that it stands for.
std::string TakeEscape(Text& text, char quote) {
  if constexpr (platform::kIsWindows) {
    // They are plain, but before a quote, where each pair is one and an odd one escapes the quote.
    const size_t count = std::min(text.find_first_not_of('\\'), text.size());
    text.remove_prefix(count);
    if (!text.starts_with('"')) return std::string(count, '\\');
    text.remove_prefix(count % 2);
    return std::string(count / 2, '\\') + (count % 2 ? "\"" : "");
  }
  text.remove_prefix(1);
  if (quote == '\'' || text.empty()) return "\\";
  const char escaped = text[0];
  text.remove_prefix(1);
  return {escaped};
}

// By the rules of the system's own compilers, which are those that build tools write for.
Result<Words> Split(Text text) {
  constexpr Text kQuotes = platform::kIsWindows ? "\"" : "\"'";
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  if (text.find('\0') != Text::npos) return Failure{"is UTF-16, or not text; save it as UTF-8"};
  Words words;
  bool is_in_word = false;
  char quote = 0;
  while (!text.empty()) {
    const char c = text[0];
    const bool is_gap = !quote && kSpaces.find(c) != Text::npos;
    if (!is_gap && !is_in_word) words.emplace_back();
    is_in_word = !is_gap;
    if (c == '\\') {
      words.back() += TakeEscape(text, quote);
      continue;
    }
    text.remove_prefix(1);
    if (quote ? c == quote : kQuotes.find(c) != Text::npos) {
      quote = quote ? '\0' : c;
    } else if (!is_gap) {
      words.back() += c;
    }
  }
  if (quote) return Failure{"has a quote that is not closed"};
  return words;
}

std::vector<std::string>& FilesRead() {
  static std::vector<std::string> paths;
  return paths;
}

bool Exists(const std::string& path) {
  return platform::StatusOf(path).kind != platform::FileKind::kMissing;
}

std::optional<Failure> Expand(std::string word, size_t& bytes_left, Words& expanded) {
  // The name of a shader or of an output may start with `@` too.
  if (!word.starts_with('@') || Exists(word) || !Exists(word.substr(1))) {
    expanded.push_back(std::move(word));
    return std::nullopt;
  }
  const std::string path = platform::PortablePath(word.substr(1));
  const std::string subject = "the response file `" + path + "` ";
  const Result<std::string> text = ReadInput(path);
  if (!text) return text.failure();
  FilesRead().push_back(path);
  if (FilesRead().size() > kMaxFiles || text->size() > bytes_left) {
    return Failure{subject + "names itself, or passes the limit of " + std::to_string(kMaxFiles) +
                   " such files and " + std::to_string(kMaxFileBytes >> 20) + " MiB"};
  }
  bytes_left -= text->size();
  Result<Words> words = Split(*text);
  if (!words) return Failure{subject + words.failure().message};
  for (std::string& inner : *words) {
    if (auto failure = Expand(std::move(inner), bytes_left, expanded)) return failure;
  }
  return std::nullopt;
}

}  // namespace

int WithResponseFiles(std::span<const char* const> words,
                      const std::function<int(std::span<const char* const>)>& run) {
  const auto may_name_file = [](const char* word) { return word[0] == '@'; };
  if (std::none_of(words.begin(), words.end(), may_name_file)) return run(words);
  Words expanded;
  size_t bytes_left = kMaxFileBytes;
  for (const char* word : words) {
    if (auto failure = Expand(word, bytes_left, expanded)) return ReportFailure(failure->message);
  }
  std::vector<const char*> pointers;
  for (const std::string& word : expanded) pointers.push_back(word.c_str());
  return run(pointers);
}

const std::vector<std::string>& ResponseFiles() { return FilesRead(); }

}  // namespace glslang_ext
