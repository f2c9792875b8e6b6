#include "Driver/inspect.h"
#include "Driver/reflection/c_file.h"
#include "Driver/reflection/c_functions.h"
#include "Driver/reflection/c_structs.h"
#include "Driver/reflection/set_layout.h"
#include "SPIRV/inspect/listing_budget.h"

namespace glslang_ext {
namespace {

class HeaderWriter final : CFile {
 public:
  HeaderWriter(const spirv::Reflection& reflection, std::string_view prefix)
      : reflection_(reflection), prefix_(CPrefixFrom(prefix)) {}

  Result<std::string> Text() {
    const std::string prelude(CPrelude(file_));
    // A macro reaches into other headers too, so it takes the prefix that all their members avoid.
    const std::string guard = file_.Declare("GLSLANG_EXT_HEADER_" + prefix_);
    const std::optional<spirv::EmulatedHeaps>& heaps = reflection_.emulated_heaps;
    std::string set_layout(heaps ? SetLayoutPrelude(file_) : "");
    if (heaps) set_layout += SetLayoutAsC(*heaps, prefix_, file_);
    CFunctions functions(reflection_.formulas, reflection_.shared_parts,
                         {prefix_, prefix_, std::bind_front(&CScope::Declare, &file_)});
    CStructs structs(prefix_, *this);
    for (const spirv::EntryPoint& entry : reflection_.entry_points) {
      for (const auto* list : {&entry.push_constants, &entry.shader_records, &entry.resources}) {
        for (const spirv::Resource& resource : *list) {
          structs.AddDataOf(resource);
          functions.Add(resource);
        }
      }
    }
    if (functions.is_too_long()) return spirv::ListingBudget::PassedLimit();
    const std::string size_check = WriteSizeCheck();
    for (const auto& data : reflection_.buffer_references) structs.Add(*data, data->name);
    return "// Written by glslang-ext inspect --header.\n#ifndef " + guard + "\n#define " + guard +
           '\n' + prelude + size_check + set_layout + functions.text() + structs_ + "\n#endif\n";
  }

 private:
  size_t BeginPart(std::string_view) override { return 0; }
  std::string Declare(size_t, const std::string& wanted) override { return file_.Declare(wanted); }
  void Write(size_t, std::string_view text) override { structs_ += text; }

  std::string WriteSizeCheck() {
    std::string condition;
    for (const spirv::DescriptorSizeName& size : spirv::kDescriptorSizeNames) {
      const std::optional<uint32_t> value = reflection_.descriptor_sizes.*size.field;
      if (!value || size.name == "tensor") continue;
      condition += (condition.empty() ? "sizes." : " && sizes.") + std::string(size.name) +
                   " == " + std::to_string(*value) + "u";
    }
    if (condition.empty()) return "";
    return "\n// These descriptor sizes are built into the functions below.\nstatic inline int " +
           file_.Declare(prefix_ + "fits_device") +
           "(glslang_ext_descriptor_sizes sizes) {\n  return " + condition + ";\n}\n";
  }

  const spirv::Reflection& reflection_;
  const std::string prefix_;
  CScope file_;
  std::string structs_;
};

}  // namespace

Result<std::string> ReflectionAsHeader(const spirv::Reflection& reflection,
                                       std::string_view prefix) {
  return HeaderWriter(reflection, prefix).Text();
}

}  // namespace glslang_ext
