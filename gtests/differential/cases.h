#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

// What the differential tests share in running many numbered cases.
namespace glslang_ext::test {

// The number in an environment variable, or `usual` if it is not set.
uint32_t Setting(const char* variable, uint32_t usual);

// GLSLANG_EXT_SEED.
uint32_t SeedOfRun();

// Whether GLSLANG_EXT_KEEP names a folder for the shaders that show a difference.
bool IsKeeping();
void Keep(const std::string& file, const std::string& text);
void Discard(const std::string& file);

// The answers of `task` for 0 to `count` - 1, worked out in order in a copy of this process. A task
// that crashes, throws or hangs has none, and a new copy goes on with the next. This process must
// have no other thread, and so no Vulkan device.
std::vector<std::optional<std::string>> RunIsolated(size_t count,
                                                    const std::function<std::string(size_t)>& task);

// `source` without every run of lines that it can lose while `still_shows` holds.
std::string Reduce(const std::string& source,
                   const std::function<bool(const std::string&)>& still_shows);

}  // namespace glslang_ext::test
