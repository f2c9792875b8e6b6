#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "gtests/support/process.h"
#include "gtests/support/test_shaders.h"

namespace glslang_ext::test {

struct Compiled {
  Finished process;
  std::vector<uint32_t> module;  // Empty if none was written.
};

// Compiles `file` in `folder` with `program`, which takes glslangValidator's flags.
Compiled CompileFile(const std::string& file, const std::string& folder,
                     const std::vector<std::string>& flags,
                     const std::string& program = GLSLANG_EXT_EXECUTABLE);

// What is wrong with `module` in the first Vulkan version that takes it; empty if nothing is.
// The first is our validator, and the second SPIRV-Tools as it is.
std::string OurComplaint(std::span<const uint32_t> module, bool allows_scalar_layout,
                         bool allows_variable_offsets = false);
std::string StockComplaint(std::span<const uint32_t> module, bool allows_scalar_layout,
                           bool allows_variable_offsets = false);

// Whether GLSL `source` asks for a layout that needs the device feature scalarBlockLayout.
bool AsksForScalarLayout(const std::string& source);
// The same for texel offsets that are not constant, which need maintenance8.
bool AsksForVariableOffsets(const std::string& source);

// `file` with every character that GoogleTest forbids in a test's name made `_`.
std::string TestNameFor(std::string file);

}  // namespace glslang_ext::test
