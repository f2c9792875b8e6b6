#include <algorithm>
#include <map>
#include <set>

#include "Driver/inspect.h"
#include "Driver/reflection/c_names.h"
#include "Driver/reflection/c_structs.h"
#include "Driver/reflection/set_layout.h"
#include "SPIRV/analysis/formula_text.h"
#include "SPIRV/inspect/listing_budget.h"

namespace glslang_ext {
namespace {

using spirv::Formula;
using spirv::FormulaSymbol;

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

struct SharedPart {
  std::string function;
  std::vector<const FormulaSymbol*> symbols;  // Its parameters stand for them.
};

// A formula as the pieces of a C function.
struct Code {
  std::vector<const FormulaSymbol*> symbols;
  std::string parameters = "glslang_ext_descriptor_sizes sizes";
  std::string statements;
  std::string expression;
  size_t known_count = 0;  // The room in `_known` that the shared parts which it calls need.
};

bool IsAmongSizes(const FormulaSymbol& symbol) {
  return symbol.kind == FormulaSymbol::Kind::kDescriptorSize && symbol.name != "tensor";
}

class HeaderWriter {
 public:
  HeaderWriter(const spirv::Reflection& reflection, std::string_view prefix)
      : reflection_(reflection), prefix_(PrefixFrom(prefix)), structs_(prefix_, file_) {
    for (const std::string_view name : kSharedNames) file_.Declare(name);
  }

  Result<std::string> Write() {
    // A macro reaches into other headers too, so it takes the prefix that all their members avoid.
    const std::string guard = file_.Declare("GLSLANG_EXT_HEADER_" + prefix_);
    const std::optional<spirv::EmulatedHeaps>& heaps = reflection_.emulated_heaps;
    if (heaps) functions_ = SetLayoutAsC(*heaps, prefix_, file_);
    for (const Formula part : reflection_.shared_parts) AddSharedPart(part);
    for (const spirv::EntryPoint& entry : reflection_.entry_points) {
      for (const auto* list : {&entry.push_constants, &entry.shader_records, &entry.resources}) {
        for (const spirv::Resource& resource : *list) Add(resource);
      }
    }
    if (is_too_long()) return spirv::ListingBudget::PassedLimit();
    return "// Written by glslang-ext inspect --header.\n#ifndef " + guard + "\n#define " + guard +
           '\n' + std::string(kSharedPart) + WriteSizeCheck() + functions_ + structs_.text() +
           "\n#endif\n";
  }

 private:
  void Add(const spirv::Resource& resource) {
    const bool is_bare_heap_data = resource.kind == spirv::ResourceKind::kData && resource.data &&
                                   resource.data->kind != spirv::DataType::Kind::kStruct;
    if (resource.data && !is_bare_heap_data) structs_.Add(*resource.data, resource.name);
    if (resource.bank || resource.member_offset) AddBank(resource);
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

  void AddBank(const spirv::Resource& resource) {
    if (!written_.emplace(resource.name, std::vector<Formula>()).second) return;
    const std::string stem = stems_.Declare(prefix_ + resource.name);
    functions_ += "\n// " + CCommentText(resource.name) + ": push constants\nenum { " +
                  file_.Declare(stem + "_bank") + " = " +
                  std::to_string(resource.bank.value_or(0)) + ", " +
                  file_.Declare(stem + "_member_offset") + " = " +
                  std::to_string(resource.member_offset.value_or(0)) + " };\n";
  }

  void AddFunction(const std::string& name, Formula formula) {
    if (is_too_long()) return;
    const Code code = Translate(formula);
    functions_ += "static inline uint32_t " + file_.Declare(name) + "(" + code.parameters + ") {\n";
    if (code.known_count != 0) {
      functions_ += "  uint64_t _known[" + std::to_string(code.known_count) + "] = {0};\n";
    }
    functions_ += code.statements + "  return " + code.expression + ";\n}\n";
  }

  // It remembers its value for the rest of one call, or parts that each use the one before twice
  // would take exponential time.
  void AddSharedPart(Formula part) {
    if (is_too_long()) return;
    Code code = Translate(part);
    const std::string slot = "_known[" + std::to_string(shared_parts_.size()) + ']';
    std::string name = file_.Declare(prefix_ + "part" + std::to_string(shared_parts_.size() + 1));
    if (shared_parts_.empty()) functions_ += "\n// Parts that the functions below share.\n";
    functions_ += "static inline uint32_t " + name + "(uint64_t* _known, " + code.parameters +
                  ") {\n  if (" + slot + ") return (uint32_t)(" + slot + " - 1u);\n" +
                  code.statements + "  const uint32_t _value = " + code.expression + ";\n  " +
                  slot + " = (uint64_t)_value + 1u;\n  return _value;\n}\n";
    shared_parts_.push_back({std::move(name), std::move(code.symbols)});
  }

  // Whatever the formula needs besides the three sizes becomes a parameter.
  Code Translate(Formula formula) const {
    Code code{.symbols = SymbolsOf(formula)};
    CScope locals(prefix_);
    for (const std::string_view taken : kSharedNames) locals.Declare(taken);
    locals.Declare("sizes");
    std::map<const FormulaSymbol*, std::string> spellings;
    code.statements = "  (void)sizes;\n";
    for (const FormulaSymbol* symbol : code.symbols) {
      if (IsAmongSizes(*symbol)) {
        spellings[symbol] = "sizes." + symbol->name;
        code.statements.clear();
      } else {
        spellings[symbol] = locals.Declare(symbol->name);
        code.parameters += ", uint32_t " + spellings[symbol];
      }
    }

    const auto call_shared_part = [&](size_t position) {
      code.known_count = std::max(code.known_count, position + 1);
      std::string call = shared_parts_[position].function + "(_known, sizes";
      for (const FormulaSymbol* symbol : shared_parts_[position].symbols) {
        if (!IsAmongSizes(*symbol)) call += ", " + spellings[symbol];
      }
      return call + ')';
    };
    // No name from a CScope starts with an underscore.
    spirv::FormulaText text =
        WriteFormula(reflection_.formulas, formula,
                     {.name_of = [&](const FormulaSymbol& symbol) { return spellings[&symbol]; },
                      .function_prefix = "glslang_ext_",
                      .temporary_prefix = "_part",
                      .number_suffix = "u",
                      .shared_parts = reflection_.shared_parts,
                      .name_of_shared_part = call_shared_part});
    for (const spirv::FormulaText::Temporary& temporary : text.temporaries) {
      code.statements +=
          "  const uint32_t " + temporary.name + " = " + temporary.expression + ";\n";
    }
    code.expression = std::move(text.expression);
    return code;
  }

  // In the order of a function's parameters.
  std::vector<const FormulaSymbol*> SymbolsOf(Formula formula) const {
    const spirv::Formulas& formulas = reflection_.formulas;
    const std::vector<Formula>& shared = reflection_.shared_parts;
    const auto is_long = [&](Formula part) { return formulas.IsLong(part); };
    std::vector<const FormulaSymbol*> symbols;
    for (const Formula part : formulas.PartsOf(formula, is_long)) {
      if (formulas[part].kind == spirv::Formulas::Node::Kind::kSymbol) {
        symbols.push_back(&formulas.SymbolOf(formulas[part]));
      } else if (part != formula && is_long(part)) {
        const size_t position =
            std::lower_bound(shared.begin(), shared.end(), part) - shared.begin();
        const std::vector<const FormulaSymbol*>& inner = shared_parts_[position].symbols;
        symbols.insert(symbols.end(), inner.begin(), inner.end());
      }
    }
    std::sort(symbols.begin(), symbols.end(),
              [](const FormulaSymbol* a, const FormulaSymbol* b) { return *a < *b; });
    symbols.erase(std::unique(symbols.begin(), symbols.end()), symbols.end());
    return symbols;
  }

  // The inspector has not counted the parameters that each function takes on from its parts.
  bool is_too_long() const { return functions_.size() > spirv::ListingBudget::kMaxMebibytes << 20; }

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
  std::vector<SharedPart> shared_parts_;  // As in the reflection.
  std::set<std::pair<std::string, std::vector<Formula>>> written_;
};

}  // namespace

Result<std::string> ReflectionAsHeader(const spirv::Reflection& reflection,
                                       std::string_view prefix) {
  return HeaderWriter(reflection, prefix).Write();
}

}  // namespace glslang_ext
