#include "Driver/language_server/uri.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "glslang-ext/base/text.h"
#include "glslang-ext/preprocessor/spelling.h"

namespace glslang_ext::lsp {
namespace {

std::string Decode(std::string_view text) {
  std::string decoded;
  for (size_t at = 0; at < text.size(); ++at) {
    uint8_t byte = 0;
    const char* digits = text.data() + at + 1;
    const bool is_escape = text[at] == '%' && at + 2 < text.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += is_escape ? static_cast<char>(byte) : text[at];
    if (is_escape) at += 2;
  }
  return decoded;
}

}  // namespace

std::optional<std::string> PathOfUri(std::string_view uri, bool is_windows) {
  if (!EqualIgnoringCase(uri.substr(0, 6), "file:/")) return std::nullopt;
  uri.remove_prefix(5);
  std::string host;
  if (uri.starts_with("//")) {
    const size_t end = std::min(uri.find('/', 2), uri.size());
    host = Decode(uri.substr(2, end - 2));
    uri.remove_prefix(end);
  }
  std::string path = Decode(uri);
  if (path.empty() || path.find('\0') != std::string::npos) return std::nullopt;
  if (is_windows) std::replace(path.begin(), path.end(), '\\', '/');
  if (!host.empty() && !EqualIgnoringCase(host, "localhost"))
    return is_windows ? std::optional("//" + host + path) : std::nullopt;
  if (is_windows && path.size() >= 3 && path[2] == ':' && StartsIdentifier(path[1])) {
    path.erase(0, 1);
    if (path[0] >= 'a') path[0] = static_cast<char>(path[0] - 'a' + 'A');
  }
  return path;
}

std::string UriOfPath(std::string_view path, bool is_windows) {
  const bool has_drive = is_windows && path.substr(1).starts_with(':');
  std::string uri = has_drive                              ? "file:///"
                    : is_windows && path.starts_with("//") ? "file:"
                                                           : "file://";
  if (has_drive) {
    uri += path.substr(0, 2);
    path.remove_prefix(2);
  }
  for (const char c : path) {
    if (IsWordCharacter(c) || std::string_view("/-.~").find(c) != std::string_view::npos) {
      uri += c;
    } else {
      uri += fmt::format("%{:02X}", static_cast<uint8_t>(c));
    }
  }
  return uri;
}

}  // namespace glslang_ext::lsp
