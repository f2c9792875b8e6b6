#pragma once

#include <string>
#include <string_view>
#include <vector>

// A message is one error or warning with its notes. It is kept in colour, and with the paths that
// the compiler saw, so that a later build can show it wherever and however that one runs.
namespace glslang_ext::batch {

// `diagnostics` is in DiagnosticsFormat::kColoredText.
std::vector<std::string> SplitIntoMessages(std::string_view diagnostics);

// About `file` as a whole.
std::string ErrorMessage(const std::string& file, const std::string& text);
std::string WarningMessage(const std::string& file, const std::string& text);

// Puts `folder`, which is empty or ends with a slash, before each relative path.
std::string ShowMessage(std::string_view message, std::string_view folder, bool has_color);

}  // namespace glslang_ext::batch
