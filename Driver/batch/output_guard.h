#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "Driver/batch/batch.h"

namespace glslang_ext::batch {

// Keeps a build from replacing what it reads, by whatever path or link.
//
// What the shaders include is known only once they are compiled, yet modules are written as they
// are made. So a build that would replace a file that it did not write itself rehearses first.
class OutputGuard {
 public:
  OutputGuard(const Plan& plan, const BatchOptions& options) : plan_(plan), options_(options) {}

  // What can be told without the state, so that a refusal leaves not even the private folder.
  std::optional<Failure> CheckBeforeOpening();
  // Compiles every job for nothing but the names of its files. A second call does nothing.
  std::optional<Failure> RehearseAndCheckInputs();
  std::optional<Failure> CheckInputs(const std::set<std::string>& inputs);

  // Whether the file `name`, in the output folder, is among the inputs that were last checked.
  bool IsInput(const std::string& name) const;
  bool has_foreign_later_output() const;

 private:
  struct Destination {
    std::string path;
    const Job* job = nullptr;
    const LaterOutput* later = nullptr;  // With neither, it is one of the build's own files.
  };

  std::optional<Destination> FindOutput(const std::function<bool(const Destination&)>& is_it) const;
  std::optional<Failure> CheckOutputsAreApart() const;
  std::string Describe(const Destination& output) const;
  std::string PathOf(std::string_view name) const;

  const Plan& plan_;
  const BatchOptions& options_;
  bool has_rehearsed_ = false;
  std::map<std::string, std::string> inputs_;  // The names, by the files' identities.
};

}  // namespace glslang_ext::batch
