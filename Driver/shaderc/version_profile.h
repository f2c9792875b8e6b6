#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "Driver/shaderc/interface.h"

namespace glslang_ext::shaderc {

// A GLSL version as it is written. libshaderc tells `450` from `450 core`.
struct VersionProfile {
  friend bool operator==(const VersionProfile&, const VersionProfile&) = default;

  int number;
  Profile profile;
};

// "450 core".
std::string ToString(VersionProfile version);

// From "450", "450core" or "450 core". The profile need not go with the number.
std::optional<VersionProfile> ParseVersionProfile(std::string_view text);

// That of the `#version` which starts a shader, if one does.
std::optional<VersionProfile> DeclaredVersion(std::string source);

// For glslang, which is told a version's number but takes its profile from the source.
std::string WithProfileOf(VersionProfile forced, const std::string& source);

// Why no shader can be compiled at that version; empty if one can.
std::string FaultOf(VersionProfile version);

}  // namespace glslang_ext::shaderc
