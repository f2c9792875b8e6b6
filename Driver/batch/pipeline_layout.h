#pragma once

#include <string>

#include "Driver/batch/pipeline_check.h"

namespace glslang_ext::batch {

// The entry of index.json for pipeline `position` of the plan: what all the permutations of its
// stages need between them.
std::string PipelineAsJson(const Plan& plan, const CheckedPipelines& checked, size_t position);

}  // namespace glslang_ext::batch
