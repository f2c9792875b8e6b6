#include "Driver/batch/pack_writer.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "Driver/batch/fields.h"
#include "Driver/batch/pack_keys.h"
#include "Driver/platform/threads.h"
#include "glslang-ext/api/pack.h"

namespace glslang_ext::batch {
namespace {

constexpr uint64_t kAlignment = kGlslangExtPackAlignment;
// What one thread reads before it has its turn to write. It stays in the processor's cache.
constexpr uint64_t kRunBytes = uint64_t{256} << 10;
// Only one writes at a time, so more would wait.
constexpr size_t kMaxThreads = 3;

struct PackedModule {
  std::string path;
  Digest digest;
  uint64_t size;
  uint64_t offset = 0;  // Of its words.
};

uint64_t Aligned(uint64_t offset) { return (offset + kAlignment - 1) / kAlignment * kAlignment; }

void Put(uint64_t number, size_t size, char* bytes) {
  for (size_t i = 0; i < size; ++i) bytes[i] = static_cast<char>(number >> 8 * i);
}

uint64_t HashOfKey(const std::string& key) {
  std::vector<const char*> macros;
  for (size_t at = 0; (at = key.find('\0', at) + 1) < key.size();) macros.push_back(&key[at]);
  return GlslangExtPackHashKey(key.c_str(), macros.data(), macros.size());
}

// The header, the table and the keys. Gives the modules their offsets.
std::string MakeHead(const std::vector<PackKey>& keys, std::span<const uint32_t> module_of_job,
                     std::vector<PackedModule>& modules) {
  std::vector<std::pair<uint64_t, size_t>> table;
  std::string head(kGlslangExtPackHeaderBytes + keys.size() * kGlslangExtPackEntryBytes, '\0');
  uint64_t end = head.size();
  for (const PackKey& key : keys) {
    table.emplace_back(HashOfKey(key.text), table.size());
    end += key.text.size();
  }
  std::sort(table.begin(), table.end());
  end = Aligned(end);
  for (PackedModule& module : modules) {
    module.offset = end + kAlignment;
    end = Aligned(module.offset + module.size);
  }

  std::copy_n(GLSLANG_EXT_PACK_MAGIC, 8, head.data());
  Put(kGlslangExtPackVersion, 4, &head[8]);
  Put(keys.size(), 4, &head[12]);
  Put(end, 8, &head[16]);
  Put(GlslangExtPackHash(0, head.data(), 24), 8, &head[24]);
  for (size_t i = 0; i < table.size(); ++i) {
    const PackKey& key = keys[table[i].second];
    char* entry = &head[kGlslangExtPackHeaderBytes + i * kGlslangExtPackEntryBytes];
    Put(table[i].first, 8, entry);
    Put(modules[module_of_job[key.job]].offset, 8, entry + 8);
    Put(head.size(), 4, entry + 16);
    Put(key.text.size(), 4, entry + 20);
    Put(GlslangExtPackHash(GlslangExtPackHash(0, entry, 24), key.text.data(), key.text.size()), 8,
        entry + 24);
    head += key.text;
  }
  head.resize(Aligned(head.size()));
  return head;
}

// Fills in its words, what stands before them and the padding after. False unless the file is as
// its job left it.
bool ReadModule(const PackedModule& module, char* words) {
  const platform::File file(module.path, platform::OpenMode::kReadAtOnce);
  const auto size = static_cast<size_t>(module.size);
  for (size_t done = 0; done < size;) {
    const size_t count = file.is_open() ? file.Read({words + done, size - done}).value_or(0) : 0;
    if (count == 0) return false;
    done += count;
  }
  Put(size / sizeof(uint32_t), 8, words - 16);
  Put(GlslangExtPackHash(0, words, size), 8, words - 8);
  std::fill(words + size, words + Aligned(size), '\0');
  return DigestOf({words, size}) == module.digest;
}

// Threads read runs of modules side by side, and write them in order.
std::optional<Failure> WriteModules(std::span<const PackedModule> modules, size_t threads,
                                    const Sink& sink) {
  std::mutex mutex;  // Guards the rest.
  std::condition_variable has_written;
  size_t next_to_read = 0;
  size_t next_to_write = 0;
  std::optional<Failure> failure;
  platform::RunOnThreads(std::min(threads, kMaxThreads), [&] {
    std::string run;
    std::unique_lock lock(mutex);
    while (next_to_read < modules.size() && !failure) {
      const size_t first = next_to_read++;
      const uint64_t start = modules[first].offset - kAlignment;
      while (next_to_read < modules.size() && modules[next_to_read].offset < start + kRunBytes)
        ++next_to_read;
      const std::span<const PackedModule> own = modules.subspan(first, next_to_read - first);
      lock.unlock();

      run.resize(static_cast<size_t>(Aligned(own.back().offset + own.back().size) - start));
      const auto changed = std::find_if_not(own.begin(), own.end(), [&](const PackedModule& it) {
        return ReadModule(it, run.data() + (it.offset - start));
      });
      lock.lock();
      has_written.wait(lock, [&] { return next_to_write == first; });
      lock.unlock();
      sink(run);

      lock.lock();
      if (changed != own.end() && !failure)
        failure = Failure{'`' + changed->path + "` has changed during the build; build again"};
      next_to_write += own.size();
      has_written.notify_all();
    }
  });
  return failure;
}

}  // namespace

Digest KeyOfPack(const Plan& plan, std::span<const JobResult> jobs, const Digest& compiler) {
  Hasher hasher;
  hasher.Add(compiler);
  for (uint32_t i = 0; i < plan.sets().size(); ++i) {
    const ShaderSet& set = plan.sets()[i];
    std::string names = set.source;
    for (const std::string& flag : set.flags) AddField(flag, names);
    for (const auto& [name, value] : set.own_macros) AddField(name + '=' + value, names += '\n');
    for (const Axis& axis : set.axes) {
      names += '\n';
      for (uint32_t value = 0; value < axis.values.size(); ++value)
        AddField(DescribeMacro(axis, value), names);
    }
    hasher.Add(names);
    for (const Job& job : plan.JobsOf(i)) {
      hasher.Add(job.module);
      hasher.Add(job.combination);
      hasher.Add(jobs[&job - plan.jobs().data()].record.files[kModule]);
    }
  }
  return hasher.digest();
}

std::optional<Failure> WritePack(const Plan& plan, std::span<const JobResult> jobs,
                                 const OutputFolder& folder, size_t threads, const Sink& sink) {
  std::vector<PackedModule> modules;
  std::vector<uint32_t> module_of_job;
  std::map<Digest, uint32_t> positions;
  for (size_t i = 0; i < jobs.size(); ++i) {
    const Digest& digest = jobs[i].record.files[kModule];
    const auto [known, is_new] =
        positions.try_emplace(digest, static_cast<uint32_t>(modules.size()));
    module_of_job.push_back(known->second);
    if (!is_new) continue;
    const std::string path = folder.PathOf(plan.jobs()[i].module);
    modules.push_back({path, digest, platform::StatusOf(path).size});
  }
  const std::string head = MakeHead(PackKeysOf(plan), module_of_job, modules);
  if (head.size() > UINT32_MAX) return Failure{"the pack's table passes the limit of 4 GiB"};
  sink(head);
  return WriteModules(modules, threads, sink);
}

}  // namespace glslang_ext::batch
