// The functions of LoadedTools that the bridge has.

#include "Driver/platform/shared_library.h"
#include "Driver/tools/loaded_tools.h"

namespace glslang_ext {
namespace {

Result<const bridge::Functions*> LoadBridge() {
  if (!GLSLANG_EXT_HAS_GLSLANG) {
    return Failure{"this needs glslang and SPIRV-Tools, and glslang-ext was built without them"};
  }
  constexpr const char* kName = "glslang-ext-bridge";
  static const Result<platform::SharedLibrary> library = platform::SharedLibrary::Load(kName);
  if (!library) return library.failure();
  library->PrepareThread();
  const auto entry =
      reinterpret_cast<decltype(&bridge::GlslangExtBridge)>(library->Find("GlslangExtBridge"));
  if (entry) return entry();
  return Failure{platform::SharedLibrary::FileName(kName) +
                 " is not the one that was built with us"};
}

// Collects what the bridge makes.
struct Collector : GlslangOutput {
  static Collector& At(void* self) { return *static_cast<Collector*>(self); }

  static bool Include(void* self, const char* header, bool is_system, const char* includer,
                      size_t depth, bridge::Source* found) {
    std::optional<IncludedFile>& file = At(self).last_header;
    try {
      file = At(self).find({header, is_system, includer, depth});
    } catch (...) {
      // The user's exception cannot pass through another runtime, so the header counts as missing.
      file.reset();
    }
    if (file) *found = {file->name.c_str(), {file->text.data(), file->text.size()}};
    return file.has_value();
  }

  HeaderFinder find;
  std::optional<IncludedFile> last_header;
  const bridge::Receiver receiver = {
      .self = this,
      .add_log = [](void* self, bridge::Text it) { At(self).log.append(it.data, it.size); },
      .add_listing = [](void* self, bridge::Text it) { At(self).listing.append(it.data, it.size); },
      .add_module =
          [](void* self, int stage, const uint32_t* words, size_t count) {
            At(self).modules.push_back(
                {.stage = static_cast<Stage>(stage), .words = {words, words + count}});
          },
      .include = Include};
};

}  // namespace

Result<GlslangOutput> LoadedTools::Compile(const GlslangJob& job, const HeaderFinder& find) {
  const Result<const bridge::Functions*> functions = LoadBridge();
  if (!functions) return functions.failure();
  std::vector<bridge::Source> sources;
  for (const Shader& it : job.shaders) {
    sources.push_back(
        {it.name.c_str(), {it.text.data(), it.text.size()}, static_cast<int>(it.stage)});
  }
  std::vector<std::vector<const char*>> values;
  std::vector<bridge::Setting> settings;
  for (const GlslangFlag& flag : job.flags) {
    std::vector<const char*>& own = values.emplace_back();
    for (const std::string& value : flag.values) own.push_back(value.c_str());
    settings.push_back({flag.name.c_str(), own.data(), own.size(),
                        flag.stage ? static_cast<int>(*flag.stage) : bridge::kEveryStage});
  }
  Collector output;
  output.find = find;
  output.status = (*functions)
                      ->compile(sources.data(), sources.size(), settings.data(), settings.size(),
                                &output.receiver);
  return std::move(static_cast<GlslangOutput&>(output));
}

Result<std::string> LoadedTools::DefaultLimits() {
  const Result<const bridge::Functions*> functions = LoadBridge();
  if (!functions) return functions.failure();
  Collector output;
  (*functions)->list_limits(&output.receiver);
  return std::move(output.listing);
}

Result<std::vector<uint32_t>> LoadedTools::Optimize(Words words,
                                                    const OptimizerSettings& settings) {
  const Result<const bridge::Functions*> functions = LoadBridge();
  if (!functions) return functions.failure();
  const bridge::OptimizerJob how{.target_env = settings.target_env.c_str(),
                                 .is_for_size = settings.is_for_size,
                                 .preserves_bindings = settings.preserves_bindings,
                                 .preserves_members = settings.preserves_members,
                                 .has_max_id_bound = settings.max_id_bound.has_value(),
                                 .max_id_bound = settings.max_id_bound.value_or(0)};
  Collector output;
  if (!(*functions)->optimize(words.data(), words.size(), &how, &output.receiver)) {
    return Failure{output.log};
  }
  return std::move(output.modules.front().words);
}

}  // namespace glslang_ext
