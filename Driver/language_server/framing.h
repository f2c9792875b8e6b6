#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "glslang-ext/api/result.h"

// The base protocol: each message is a header, an empty line, and as many bytes as the header says.
namespace glslang_ext::lsp {

// Several times the largest source, which grows when it is escaped.
constexpr size_t kMaxMessageBytes = size_t{256} << 20;

std::string Framed(std::string_view content);

// After anything that is no message, it finds the next `Content-Length`.
class FrameReader {
 public:
  void Feed(std::string_view bytes);
  // Nothing until more bytes have come.
  std::optional<Result<std::string>> Next();

 private:
  void ReadField(std::string_view line);

  std::string buffer_;
  size_t taken_ = 0;  // Of the buffer.
  bool has_header_ = false;
  bool is_in_content_ = false;
  std::optional<size_t> length_;
  std::string fault_;  // Of the header.
};

}  // namespace glslang_ext::lsp
