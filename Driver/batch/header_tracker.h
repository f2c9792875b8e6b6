#pragma once

#include <span>
#include <string>
#include <string_view>

#include "Driver/batch/batch.h"

// A build system can be told only of outputs whose names it knows beforehand. The tracker is one
// such file, which every header includes and which changes whenever one of them does.
namespace glslang_ext::batch {

constexpr std::string_view kTrackerName = ".glslang-ext/headers.h";

// Whether a C compiler is meant to read it.
bool IsHeader(const ShaderSet& set, Product product);

// Lines for the end of a header of `job`. They do nothing once it is copied elsewhere.
std::string IncludeOfTracker(const Job& job);

std::string TrackerText(const Plan& plan, std::span<const JobResult> results);

}  // namespace glslang_ext::batch
