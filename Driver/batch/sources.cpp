#include "Driver/batch/sources.h"

#include <algorithm>

#include "Driver/include_search.h"
#include "Driver/platform/file.h"
#include "Driver/platform/file_status.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext::batch {
namespace {

Result<Shader> ReadShader(const ShaderSet& set) {
  if (platform::IsPipe(set.source)) return Failure{"a build cannot read a pipe"};
  std::optional<IncludedFile> file = ReadSourceFile(set.source);
  if (!file) return Failure{std::string("cannot read this file: ") + platform::LastError()};
  if (file->text.size() > kMaxFileBytes) {
    return Failure{"this file is larger than " + std::to_string(kMaxFileBytes >> 20) + " MiB"};
  }
  return Shader{set.source, std::move(file->text), set.stage};
}

}  // namespace

IncludeCallback SearchForBuild(std::vector<std::string> folders,
                               std::function<void(const std::string&)> on_try) {
  FileReader read = [on_try = std::move(on_try)](const std::string& path) {
    if (on_try) on_try(path);
    // A build reads a file for each shader that names it, and would wait for ever at a pipe.
    return platform::IsPipe(path) ? IncludedFile{path, "#error a build cannot include a pipe\n"}
                                  : ReadSourceFile(path);
  };
  return SearchFolders(std::move(folders), SearchOrder::kGlslang, std::move(read));
}

Sources::Sources(const ShaderSet& set)
    : set_(set),
      shader_(ReadShader(set)),
      shader_digest_(shader_ ? DigestOf(shader_->text) : Digest{}) {}

const Sources::Answer& Sources::Find(const Lookup& lookup) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = answers_.try_emplace(lookup);
  Answer& answer = entry->second;
  if (is_new && set_.options.include) {
    const std::vector<std::string_view> includers(lookup.includers.begin(), lookup.includers.end());
    answer.file = set_.options.include({lookup.header, lookup.is_system, includers});
    if (answer.file) answer.digest = DigestOf(answer.file->text);
  }
  return answer;
}

IncludeCallback Sources::Tracing(Trace& trace) {
  return [this, &trace](const IncludeRequest& request) {
    trace.push_back({std::string(request.header),
                     request.is_system,
                     {request.includers.begin(), request.includers.end()}});
    return Find(trace.back()).file;
  };
}

Digest Sources::DigestOfTrace(const Trace& trace) {
  Hasher hasher;
  std::vector<std::string_view> identities;
  for (const Lookup& lookup : trace) {
    hasher.Add(lookup.header);
    hasher.Add(lookup.is_system);
    hasher.Add(lookup.includers.size());
    for (const std::string& includer : lookup.includers) hasher.Add(includer);
    const Answer& answer = Find(lookup);
    hasher.Add(answer.digest);
    if (!answer.file) continue;
    hasher.Add(answer.file->name);
    // `#pragma once` depends on which names are one file, but not on where that file lies.
    identities.push_back(answer.file->identity);
    hasher.Add(std::find(identities.begin(), identities.end(), identities.back()) -
               identities.begin());
  }
  return hasher.digest();
}

bool Sources::IsUnchanged(const Trace& trace, const Digest& earlier) {
  std::unique_lock lock(mutex_);
  if (const auto known = verdicts_.find(earlier); known != verdicts_.end()) return known->second;
  lock.unlock();
  const bool is_unchanged = DigestOfTrace(trace) == earlier;
  lock.lock();
  return verdicts_[earlier] = is_unchanged;
}

void Sources::AddNamesOfFilesRead(std::set<std::string>& names) {
  const std::lock_guard lock(mutex_);
  names.insert(set_.source);
  for (const auto& [lookup, answer] : answers_) {
    if (answer.file) names.insert(answer.file->name);
  }
}

}  // namespace glslang_ext::batch
