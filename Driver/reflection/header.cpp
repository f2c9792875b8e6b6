#include <algorithm>
#include <map>
#include <set>

#include "Driver/inspect.h"
#include "Driver/reflection/c_names.h"
#include "Driver/reflection/c_structs.h"
#include "SPIRV/analysis/formula_text.h"

namespace glslang_ext {
namespace {

using spirv::Formula;
using spirv::Symbol;

// Guarded on its own, so that one file may include the headers of several shaders.
constexpr std::string_view kSharedPart = R"(
#include <stddef.h>
#include <stdint.h>

#ifndef GLSLANG_EXT_DESCRIPTOR_SIZES
#define GLSLANG_EXT_DESCRIPTOR_SIZES

// From VkPhysicalDeviceDescriptorHeapPropertiesEXT: each descriptor size, rounded up to its
// alignment.
typedef struct glslang_ext_descriptor_sizes {
  uint32_t buffer;
  uint32_t image;
  uint32_t sampler;
} glslang_ext_descriptor_sizes;

static inline uint32_t glslang_ext_align(uint32_t value, uint32_t alignment) {
  return (value + alignment - 1u) / alignment * alignment;
}

static inline uint32_t glslang_ext_max(uint32_t a, uint32_t b) { return a > b ? a : b; }

#ifdef __cplusplus
#define GLSLANG_EXT_ASSERT(condition) static_assert(condition, #condition)
#else
#define GLSLANG_EXT_ASSERT(condition) _Static_assert(condition, #condition)
#endif

#endif
)";

constexpr std::string_view kSharedNames[] = {"GLSLANG_EXT_ASSERT", "GLSLANG_EXT_DESCRIPTOR_SIZES",
                                             "glslang_ext_align", "glslang_ext_descriptor_sizes",
                                             "glslang_ext_max"};

std::string PrefixFrom(std::string_view name) {
  const std::string words = CWordsOf(name);
  if (words.empty()) return "shader_";
  return (words[0] <= '9' ? "shader_" : "") + words + '_';
}

class HeaderWriter {
 public:
  HeaderWriter(const spirv::Reflection& reflection, std::string_view prefix)
      : reflection_(reflection), prefix_(PrefixFrom(prefix)), structs_(prefix_, file_) {
    for (const std::string_view name : kSharedNames) file_.Declare(name);
  }

  std::string Write() {
    // A macro reaches into other headers too, so it takes the prefix that all their members avoid.
    const std::string guard = file_.Declare("GLSLANG_EXT_HEADER_" + prefix_);
    for (const spirv::EntryPoint& entry : reflection_.entry_points) {
      for (const auto* list : {&entry.push_constants, &entry.shader_records, &entry.resources}) {
        for (const spirv::Resource& resource : *list) Add(resource);
      }
    }
    return "// Written by glslang-ext inspect --header.\n#ifndef " + guard + "\n#define " + guard +
           '\n' + std::string(kSharedPart) + WriteSizeCheck() + functions_ + structs_.text() +
           "\n#endif\n";
  }

 private:
  void Add(const spirv::Resource& resource) {
    const bool is_bare_heap_data = resource.kind == spirv::ResourceKind::kData && resource.data &&
                                   resource.data->kind != spirv::DataType::Kind::kStruct;
    if (resource.data && !is_bare_heap_data) structs_.Add(*resource.data, resource.name);
    if (!resource.heap) return;

    std::vector<Formula> place{resource.heap->offset};
    for (const spirv::ArrayDimension& dimension : resource.dimensions) {
      place.push_back(dimension.stride);
    }
    if (!written_.emplace(resource.name, place).second) return;

    // One stem, so that two names that read alike do not trade functions.
    const std::string stem = stems_.Declare(prefix_ + resource.name);
    functions_ +=
        "\n// " + CCommentText(resource.name) + ": " + std::string(ToString(resource.kind)) +
        (resource.heap->is_sampler_heap ? " in the sampler heap\n" : " in the resource heap\n");
    AddFunction(stem + "_offset", place[0]);
    for (size_t i = 1; i < place.size(); ++i) {
      AddFunction(stem + "_stride" + (i == 1 ? "" : std::to_string(i)), place[i]);
    }
  }

  // Whatever the formula needs besides the three sizes becomes a parameter.
  void AddFunction(const std::string& name, Formula formula) {
    CScope locals(prefix_);
    for (const std::string_view taken : kSharedNames) locals.Declare(taken);
    locals.Declare("sizes");
    std::map<const Symbol*, std::string> spellings;
    std::string parameters = "glslang_ext_descriptor_sizes sizes";
    std::string body = "  (void)sizes;\n";
    std::vector<const Symbol*> symbols = reflection_.formulas.SymbolsOf(formula);
    std::sort(symbols.begin(), symbols.end(),
              [](const Symbol* a, const Symbol* b) { return *a < *b; });
    for (const Symbol* symbol : symbols) {
      if (symbol->kind == Symbol::Kind::kDescriptorSize && symbol->name != "tensor") {
        spellings[symbol] = "sizes." + symbol->name;
        body.clear();
      } else {
        spellings[symbol] = locals.Declare(symbol->name);
        parameters += ", uint32_t " + spellings[symbol];
      }
    }

    // No name from a CScope starts with an underscore.
    const spirv::FormulaText text =
        WriteFormula(reflection_.formulas, formula,
                     {.name_of = [&](const Symbol& symbol) { return spellings[&symbol]; },
                      .function_prefix = "glslang_ext_",
                      .temporary_prefix = "_part",
                      .number_suffix = "u"});
    for (const spirv::FormulaText::Temporary& temporary : text.temporaries) {
      body += "  const uint32_t " + temporary.name + " = " + temporary.expression + ";\n";
    }
    functions_ += "static inline uint32_t " + file_.Declare(name) + "(" + parameters + ") {\n" +
                  body + "  return " + text.expression + ";\n}\n";
  }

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
  CScope stems_;
  CStructs structs_;
  std::string functions_;
  std::set<std::pair<std::string, std::vector<Formula>>> written_;
};

}  // namespace

std::string ReflectionAsHeader(const spirv::Reflection& reflection, std::string_view prefix) {
  return HeaderWriter(reflection, prefix).Write();
}

}  // namespace glslang_ext
