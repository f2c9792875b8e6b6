#pragma once

#include <initializer_list>
#include <map>
#include <set>
#include <string>
#include <string_view>

// For tests that read the project's own sources.
namespace glslang_ext::test {

// The texts of files, by their paths from the project's root.
using FileTexts = std::map<std::string, std::string>;

// Every top-level folder that is not known to be something else, so that a new one is covered
// from its first day.
std::set<std::string> ProductFolders();

FileTexts FilesUnder(std::string_view folder, std::initializer_list<std::string_view> endings);

}  // namespace glslang_ext::test
