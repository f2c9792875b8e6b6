#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "gtests/differential/cases.h"
#include "gtests/support/compute_job.h"

namespace glslang_ext::test {

// For tests that run many shaders, each in a copy of the process.
class DeviceFixture : public ::testing::Test {
 protected:
  void SetUp() override {
    // lavapipe's own compiler takes most of the time, and these make it quicker.
    setenv("GALLIVM_PERF", "nopt", /*replace=*/0);
    setenv("LP_NATIVE_VECTOR_WIDTH", "128", /*replace=*/0);
    const std::string problem =
        RunIsolated(1, [](size_t) { return WhyNoDevice(); })[0].value_or("the driver crashed");
    if (!problem.empty() && std::getenv("CI") == nullptr) GTEST_SKIP() << problem;
    ASSERT_EQ(problem, "");
  }
};

}  // namespace glslang_ext::test
