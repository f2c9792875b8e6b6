#include "Driver/foreign_extensions.h"

#include <algorithm>

#include "glslang-ext/base/availability.h"

namespace glslang_ext {
namespace {

// No extension that only glslang has changes the rules of heaps, and glslang checks few of them.
bool MayComeOfExtension(const DiagnosticEntry& entry) {
  constexpr std::string_view kOwnFaults[] = {"heap",     "descriptor-",     "buffer-type",
                                             "include-", "error-directive", "missing-main",
                                             "recursion"};
  return std::none_of(std::begin(kOwnFaults), std::end(kOwnFaults), [&](std::string_view part) {
    return entry.name.find(part) != std::string_view::npos;
  });
}

// "NV" of "GL_NV_mesh_shader". The names that an extension adds end with it.
std::string_view VendorOf(std::string_view extension) {
  return extension.substr(3, extension.find('_', 3) - 3);
}

}  // namespace

void BlameForeignExtensions(const TokenStream& tokens, Stage stage, Diagnostics& diagnostics) {
  const std::vector<ForeignExtension>& foreign = tokens.foreign_extensions;
  if (foreign.empty()) return;
  const std::vector<DiagnosticEntry>& all = diagnostics.all();
  const auto vendor_named_in = [&](const DiagnosticEntry& entry) {
    return std::find_if(foreign.begin(), foreign.end(), [&](const ForeignExtension& it) {
      return entry.message.find(std::string(VendorOf(it.name)) + '`') != std::string::npos;
    });
  };
  // An attribute that is ignored may be an extension's too.
  const auto obstacle = std::find_if(all.begin(), all.end(), [&](const DiagnosticEntry& it) {
    return it.severity == Severity::kError ||
           (it.name == "unknown-attribute" && vendor_named_in(it) != foreign.end());
  });
  // With no word of its own, this one makes a ray stage ask the device for another capability.
  auto culprit = std::find_if(foreign.begin(), foreign.end(), [&](const ForeignExtension& it) {
    return it.name == "GL_NV_ray_tracing" && (Bit(stage) & kRayStages) != 0 &&
           !tokens.named_extensions.Has(Extension::kRayTracing);
  });
  if (culprit == foreign.end()) {
    if (obstacle == all.end() || !MayComeOfExtension(*obstacle)) return;
    culprit = vendor_named_in(*obstacle);
    if (culprit == foreign.end()) culprit = foreign.begin();
  }

  Diagnostics refusal;
  refusal.Unsupported(culprit->span, culprit->name);
  for (const ForeignExtension& other : foreign) {
    if (&other != &*culprit) refusal.Note(other.span, "nor does it implement {}", other.name);
  }
  if (obstacle != all.end())
    refusal.Note(obstacle->span, "the native front end stopped here: {}", obstacle->message);
  diagnostics = std::move(refusal);
}

}  // namespace glslang_ext
