#include "Driver/batch/for_each_job.h"

#include <algorithm>
#include <memory>
#include <mutex>

#include "Driver/platform/threads.h"

namespace glslang_ext::batch {

std::vector<const Job*> JobsOfSets(const Plan& plan, const std::set<uint32_t>& sets) {
  std::vector<const Job*> jobs;
  for (const uint32_t set : sets) {
    for (const Job& job : plan.JobsOf(set)) jobs.push_back(&job);
  }
  return jobs;
}

std::vector<const Job*> AllJobs(const Plan& plan) {
  std::vector<const Job*> jobs;
  jobs.reserve(plan.jobs().size());
  for (const Job& job : plan.jobs()) jobs.push_back(&job);
  return jobs;
}

std::set<std::string> ForEachJob(const Plan& plan, std::span<const Job* const> jobs, size_t threads,
                                 const std::function<bool(const Job&, Sources&)>& work) {
  std::mutex mutex;  // Guards the rest.
  size_t next_job = 0;
  std::shared_ptr<Sources> latest_sources;
  std::set<std::string> files_read;
  platform::RunOnThreads(std::min(threads, jobs.size()), [&] {
    std::unique_lock lock(mutex);
    while (next_job < jobs.size()) {
      const Job& job = *jobs[next_job++];
      // Only the sets that are being worked on have their files in memory.
      if (!latest_sources) latest_sources = std::make_shared<Sources>(plan.sets()[job.set]);
      const std::shared_ptr<Sources> sources = latest_sources;
      if (next_job == jobs.size() || jobs[next_job]->set != job.set) latest_sources.reset();

      lock.unlock();
      const bool goes_on = work(job, *sources);
      lock.lock();

      if (sources.use_count() == 1) sources->AddNamesOfFilesRead(files_read);
      if (!goes_on) next_job = jobs.size();
    }
  });
  return files_read;
}

}  // namespace glslang_ext::batch
