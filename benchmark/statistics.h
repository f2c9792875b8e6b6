#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace glslang_ext::benchmark {

constexpr double kMebibyte = 1 << 20;

using Samples = std::vector<double>;

inline double Quantile(Samples values, double fraction) {
  std::sort(values.begin(), values.end());
  const double place = fraction * static_cast<double>(values.size() - 1);
  const auto below = static_cast<size_t>(place);
  const size_t above = std::min(below + 1, values.size() - 1);
  return values[below] + (place - static_cast<double>(below)) * (values[above] - values[below]);
}

inline double Median(const Samples& values) { return Quantile(values, 0.5); }

// Pair by pair, so that a slow spell of the machine falls on both sides of a ratio.
inline Samples Ratios(Samples above, const Samples& below) {
  for (size_t i = 0; i < above.size(); ++i) above[i] /= below[i];
  return above;
}

template <typename Work>
double SecondsOf(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace glslang_ext::benchmark
