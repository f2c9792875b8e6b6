#pragma once

#include <optional>
#include <string_view>

#include "glslang-ext/base/target.h"

namespace glslang_ext {

// As in file names and after `-S`: "vert".
std::string_view StageSuffix(Stage stage);

// In upper or lower case.
std::optional<Stage> StageFromSuffix(std::string_view suffix);

// From `name.stage` or `name.stage.glsl`.
std::optional<Stage> StageFromFileName(std::string_view path);

bool EqualIgnoringCase(std::string_view left, std::string_view right);

}  // namespace glslang_ext
