#pragma once

#include <compare>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "Driver/batch/digest.h"
#include "Driver/batch/shader_set.h"

namespace glslang_ext::batch {

// An IncludeRequest that owns its text.
struct Lookup {
  friend auto operator<=>(const Lookup&, const Lookup&) = default;

  std::string header;
  bool is_system = false;
  std::vector<std::string> includers;
};

// What a compile asked for, in order. Asking again shows an edited header, and just as well a new
// one that comes earlier on the search path.
using Trace = std::vector<Lookup>;

// How a build finds headers. `on_try` gets each path before it is tried.
IncludeCallback SearchForBuild(std::vector<std::string> folders,
                               std::function<void(const std::string&)> on_try = {});

// The files of one ShaderSet, for its jobs to share across threads. Each is read once, so a digest
// is always of the very bytes that were compiled, even if a file is saved in the meantime.
class Sources {
 public:
  explicit Sources(const ShaderSet& set);

  const Result<Shader>& shader() const { return shader_; }
  const Digest& shader_digest() const { return shader_digest_; }

  // Adds to `trace`, which must outlive it.
  IncludeCallback Tracing(Trace& trace);
  // Of the lookups, and of what they find today.
  Digest DigestOfTrace(const Trace& trace);
  // Whether `trace` still has the digest that it had.
  bool IsUnchanged(const Trace& trace, const Digest& earlier);

  void AddNamesOfFilesRead(std::set<std::string>& names);

 private:
  struct Answer {
    std::optional<IncludedFile> file;
    Digest digest;
  };

  const Answer& Find(const Lookup& lookup);

  const ShaderSet& set_;
  const Result<Shader> shader_;
  const Digest shader_digest_;
  std::mutex mutex_;
  std::map<Lookup, Answer> answers_;
  std::map<Digest, bool> verdicts_;
};

}  // namespace glslang_ext::batch
