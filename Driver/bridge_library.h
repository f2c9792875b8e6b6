#pragma once

#include <functional>
#include <string>
#include <vector>

#include "Bridge/bridge.h"
#include "glslang-ext/api/compile.h"

namespace glslang_ext {

// Loads the bridge on first use.
Result<const bridge::Functions*> LoadBridge();

// Collects what the bridge makes.
struct BridgeOutput {
  bridge::Receiver receiver();

  std::string log;
  std::string listing;
  std::vector<StageModule> modules;
  // Returns null if there is no such header. `depth` is 1 where the shader itself asks.
  std::function<const IncludedFile*(const char* header, bool is_system, const char* includer,
                                    size_t depth)>
      include;
};

}  // namespace glslang_ext
