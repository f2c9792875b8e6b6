#include "Driver/bridge_library.h"

#include "Driver/shared_library.h"

namespace glslang_ext {
namespace {

BridgeOutput& OutputAt(void* self) { return *static_cast<BridgeOutput*>(self); }

bool Include(void* self, const char* header, bool is_system, const char* includer, size_t depth,
             bridge::Source* found) {
  const IncludedFile* file = nullptr;
  try {
    file = OutputAt(self).include(header, is_system, includer, depth);
  } catch (...) {
    // The user's exception cannot pass through another runtime, so the header counts as missing.
  }
  if (file) *found = {file->name.c_str(), {file->text.data(), file->text.size()}};
  return file != nullptr;
}

}  // namespace

Result<const bridge::Functions*> LoadBridge() {
  static const Result<SharedLibrary> library = SharedLibrary::Load("libglslang-ext-bridge.so");
  if (!library) return library.failure();
  library->PrepareThread();
  const auto entry =
      reinterpret_cast<decltype(&bridge::GlslangExtBridge)>(library->Find("GlslangExtBridge"));
  if (!entry) return Failure{"libglslang-ext-bridge.so is not the one that was built with us"};
  return entry();
}

bridge::Receiver BridgeOutput::receiver() {
  return {
      .self = this,
      .add_log = [](void* self, bridge::Text it) { OutputAt(self).log.append(it.data, it.size); },
      .add_listing = [](void* self,
                        bridge::Text it) { OutputAt(self).listing.append(it.data, it.size); },
      .add_module =
          [](void* self, int stage, const uint32_t* words, size_t count) {
            OutputAt(self).modules.push_back(
                {.stage = static_cast<Stage>(stage), .words = {words, words + count}});
          },
      .include = Include};
}

}  // namespace glslang_ext
