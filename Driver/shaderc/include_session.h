#pragma once

#include <optional>
#include <string>
#include <vector>

#include "Driver/shaderc/interface.h"
#include "glslang-ext/api/include.h"
#include "glslang-ext/api/result.h"

namespace glslang_ext::shaderc {

struct Includer {
  ResolveInclude resolve = nullptr;
  ReleaseInclude release = nullptr;
  void* user_data = nullptr;
};

// The includes of one compile. A caller's includer may keep state, such as a stack of folders or a
// set of files seen. So it is called in libshaderc's order, and for only one pass over the shader.
class IncludeSession {
 public:
  explicit IncludeSession(const Includer& includer) : includer_(includer) {}
  IncludeSession(const IncludeSession&) = delete;
  IncludeSession& operator=(const IncludeSession&) = delete;
  ~IncludeSession() { ReleaseFrom(0); }

  std::optional<IncludedFile> Find(const IncludeRequest& request);
  // Another pass begins, which gets the same answers for as long as it asks the same.
  void Rewind() { answers_given_ = 0; }

  // The includer's reason for the first file that it did not give; empty if there is none.
  const std::string& failure() const { return failure_; }

 private:
  struct Question {
    friend bool operator==(const Question&, const Question&) = default;

    std::string header;
    bool is_system;
    std::string includer;
    size_t depth;
  };
  struct Answer {
    Question question;
    std::optional<IncludedFile> file;
  };
  struct OpenFile {
    IncludeResult* result;
    size_t depth;
  };

  Result<IncludedFile> Ask(const Question& question, IncludeType type);
  void ReleaseFrom(size_t depth);

  const Includer includer_;
  std::vector<Answer> answers_;
  size_t answers_given_ = 0;
  std::vector<OpenFile> open_;  // Each is included by the one before it.
  std::string failure_;
};

}  // namespace glslang_ext::shaderc
