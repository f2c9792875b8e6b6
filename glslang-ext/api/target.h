#pragma once

#include <cstdint>
#include <string_view>

namespace glslang_ext {

enum class Stage : uint8_t {
  kVertex,
  kTessControl,
  kTessEvaluation,
  kGeometry,
  kFragment,
  kCompute,
  kTask,
  kMesh,
  kRayGeneration,
  kIntersection,
  kAnyHit,
  kClosestHit,
  kMiss,
  kCallable,
};

// As prose names it: "tessellation control".
constexpr std::string_view ToString(Stage stage) {
  constexpr std::string_view kNames[] = {"vertex",
                                         "tessellation control",
                                         "tessellation evaluation",
                                         "geometry",
                                         "fragment",
                                         "compute",
                                         "task",
                                         "mesh",
                                         "ray generation",
                                         "intersection",
                                         "any-hit",
                                         "closest-hit",
                                         "miss",
                                         "callable"};
  return kNames[static_cast<int>(stage)];
}

// What `#version` says.
struct LanguageVersion {
  int number = 100;
  bool is_es = true;

  // A requirement of 0 is never met.
  constexpr bool AtLeast(int desktop, int es) const {
    const int required = is_es ? es : desktop;
    return required != 0 && number >= required;
  }
};

// Vulkan 1.`vulkan_minor` consuming SPIR-V 1.`spirv_minor`.
struct Target {
  int vulkan_minor = 0;
  int spirv_minor = 0;
  // The user chose it, so a shader that needs more is an error and does not raise it.
  bool is_explicit = false;
};

}  // namespace glslang_ext
