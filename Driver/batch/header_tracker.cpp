#include "Driver/batch/header_tracker.h"

namespace glslang_ext::batch {

bool IsHeader(const ShaderSet& set, Product product) {
  return product == kHeader || (product == kModule && set.is_c_header);
}

std::string IncludeOfTracker(const Job& job) {
  std::string path = "\"";
  for (const char c : job.module) path += c == '/' ? "../" : "";
  path.append(kTrackerName) += '"';
  return "\n// Lets the build system see that this file has changed.\n#ifdef __has_include\n"
         "#if __has_include(" +
         path + ")\n#include " + path + "\n#endif\n#endif\n";
}

std::string TrackerText(const Plan& plan, std::span<const JobResult> results) {
  Hasher hasher;
  for (size_t i = 0; i < results.size(); ++i) {
    const Record& record = results[i].last_good ? *results[i].last_good : results[i].record;
    for (const Product product : kProducts) {
      if (IsHeader(plan.sets()[plan.jobs()[i].set], product)) hasher.Add(record.files[product]);
    }
  }
  return "/* The headers of this build: " + hasher.digest().Hex() + " */\n";
}

}  // namespace glslang_ext::batch
