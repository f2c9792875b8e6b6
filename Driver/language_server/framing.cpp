#include "Driver/language_server/framing.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "glslang-ext/base/text.h"

namespace glslang_ext::lsp {
namespace {

// Only the end of a longer line can be a field, after the remains of a message.
constexpr size_t kLongestField = 1024;

// What follows `name` in any case of letters, without spaces.
std::optional<std::string_view> After(std::string_view line, std::string_view name) {
  for (size_t end = line.size(); end >= name.size(); --end) {
    if (!EqualIgnoringCase(line.substr(end - name.size(), name.size()), name)) continue;
    line.remove_prefix(std::min(line.find_first_not_of(" \t\"", end), line.size()));
    return line.substr(0, line.find_first_of(" \t\";"));
  }
  return std::nullopt;
}

}  // namespace

std::string Framed(std::string_view content) {
  return ("Content-Length: " + std::to_string(content.size()) + "\r\n\r\n").append(content);
}

void FrameReader::Feed(std::string_view bytes) {
  if (taken_ > 0) buffer_ = buffer_.substr(std::exchange(taken_, 0));
  buffer_ += bytes;
}

void FrameReader::ReadField(std::string_view line) {
  has_header_ = true;
  line.remove_prefix(line.size() - std::min(line.size(), kLongestField));
  if (const std::optional<std::string_view> digits = After(line, "content-length:")) {
    size_t length = 0;
    const char* end = digits->data() + digits->size();
    const auto [stop, error] = std::from_chars(digits->data(), end, length);
    length_ = error == std::errc() && stop == end ? std::optional(length) : std::nullopt;
  } else if (const std::optional<std::string_view> charset = After(line, "charset=")) {
    if (!EqualIgnoringCase(*charset, "utf-8") && !EqualIgnoringCase(*charset, "utf8"))
      fault_ = "a message must be in UTF-8";
  }
}

std::optional<Result<std::string>> FrameReader::Next() {
  while (!is_in_content_) {
    const size_t end = buffer_.find('\n', taken_);
    if (end == std::string::npos) {
      taken_ = std::max(taken_, buffer_.size() - std::min(buffer_.size(), kLongestField));
      return std::nullopt;
    }
    std::string_view line = std::string_view(buffer_).substr(taken_, end - taken_);
    taken_ = end + 1;
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (!line.empty()) {
      ReadField(line);
    } else if (std::exchange(has_header_, false)) {
      if (!length_) fault_ = "a message needs a `Content-Length` that is a number";
      if (length_ > kMaxMessageBytes) {
        // The length may be wrong, so the next header is looked for, and not counted to.
        fault_ = "a message passes the limit of " + std::to_string(kMaxMessageBytes >> 20) + " MiB";
        length_.reset();
      }
      is_in_content_ = true;
    }
  }
  const size_t length = length_.value_or(0);
  if (buffer_.size() - taken_ < length) return std::nullopt;
  std::string content = buffer_.substr(taken_, length);
  taken_ += length;
  is_in_content_ = false;
  length_.reset();
  if (!fault_.empty()) return Failure{std::exchange(fault_, "")};
  return content;
}

}  // namespace glslang_ext::lsp
