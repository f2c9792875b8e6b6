#pragma once

#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "glslang-ext/ast/program.h"
#include "glslang-ext/base/context.h"
#include "glslang-ext/builtins/functions.h"
#include "glslang-ext/builtins/keywords.h"
#include "glslang-ext/check/options.h"
#include "glslang-ext/check/symbols.h"
#include "glslang-ext/types/heap_layout.h"

namespace glslang_ext {

class NameRecorder;

// What a check yields once it has reported an error: false, or the error expression or type.
struct Reported {
  // NOLINTBEGIN(google-explicit-constructor)
  operator bool() const { return false; }
  operator const Expr*() const { return expr; }
  operator const Type*() const { return expr->type; }
  // NOLINTEND(google-explicit-constructor)

  const Expr* expr;
};

// What is known about a spelling, worked out when it is first met.
struct NameFacts {
  bool is_classified = false;
  bool names_block = false;
  bool is_reported = false;  // An error already stands for each use of it.
  uint32_t member_of = 0;    // The last list of members that had it, as `member_lists` counts.
  Word word;
  Function* overloads = nullptr;  // A prototype in any scope names a global function.
};

struct CallSite {
  const Function* caller;  // Null in a global's initializer.
  const Expr* call;
};

// `value` reaches `target`; without one, a `precise` result or a constructor's `precise` member.
struct Flow {
  const Expr* target;
  const Expr* value;
};

// What the declarations so far have taken of the shader's interface.
struct InterfaceClaims {
  struct Slot {
    uint8_t components = 0;
    const Variable* owner = nullptr;
    Scalar scalar = Scalar::kFloat;
  };
  struct FeedbackBuffer {
    uint32_t stride = 0;  // 0 until it is given.
    uint32_t alignment = 1;
    std::vector<std::pair<uint64_t, uint64_t>> ranges;
  };

  std::unordered_map<uint64_t, Slot> locations;  // By storage, index and location.
  std::unordered_map<uint32_t, FeedbackBuffer> feedback;
  std::vector<Variable*> deferred;  // Inputs and outputs that are sized by their uses.
  std::unordered_set<uint32_t> constant_ids;
  std::unordered_set<uint64_t> block_names;  // By storage and name.
  std::unordered_map<Storage, const Variable*> first_of_storage;
};

// The state of checking one shader. The checks are free functions, a file per construct.
struct Checker {
  Checker(Context& context, const LanguageOptions& options, LanguageVersion version);

  template <typename... Args>
  Reported Error(Span span, std::string_view name, Message<sizeof...(Args)> message,
                 const Args&... args) {
    diagnostics.Error(span, name, message, args...);
    return Failed();
  }
  Reported Failed() const { return {error_expr}; }

  bool InStage(StageSet stages) const { return (stages & own_stages) != 0; }
  void SetExtensions(const ExtensionSet& enabled);
  // Raises a lower target, unless the user chose it.
  void PreferVulkan11() {
    Target& target = program.target;
    if (!target.is_explicit && target.spirv_minor < 3)
      target = {.vulkan_minor = 1, .spirv_minor = 3};
  }
  bool IsEs() const { return program.version.is_es; }
  // By version or extension, whatever the stage and target.
  bool IsEnabled(const Availability& availability) const {
    return (program.version.AtLeast(availability.desktop, availability.es) &&
            program.version.number < availability.removed) ||
           extensions.HasAny(availability.extensions);
  }
  bool Has(const Availability& availability) const {
    return IsEnabled(availability) && InStage(availability.stages);
  }
  // Reports that `what`, as the user wrote it, is not available here.
  bool Require(Span span, const Availability& availability, std::string_view what) {
    return (Has(availability) && program.target.spirv_minor >= availability.spirv_minor) ||
           ReportUnavailable(span, availability, what);
  }
  // The same for `what` described in words.
  bool RequireFeature(Span span, const Availability& availability, std::string_view what);
  // The resource limit of this name, or `otherwise` if the options do not set it.
  int Limit(std::string_view name, int otherwise) const;
  bool IsEntryPoint(Name name) const { return name.text() == options.source_entry_point; }
  bool WithinLimit(Span span, uint64_t count, uint64_t limit, std::string_view what) {
    return count <= limit || ReportLimit(span, limit, what);
  }
  // Reports a word that is no keyword or type only because it is not enabled.
  bool ExplainsAsDisabledWord(Span span, Name name);

  NameFacts& FactsOf(Name name) {
    const uint32_t index = name.index();
    return index < name_facts.size() && name_facts[index].is_classified ? name_facts[index]
                                                                        : NewFacts(name);
  }
  Variable* NewVariable(Name name, const Type* type, Span span, Storage storage);

  Arena& arena;
  NameTable& names;
  Diagnostics& diagnostics;
  const LanguageOptions& options;
  Program program;
  TypeTable& types;
  LayoutTable layouts;
  HeapLayoutTable heap_layouts{layouts};
  SymbolTable symbols;
  ExtensionSet extensions;  // Those enabled at this point.
  StageSet own_stages;  // The stage's bit, and that of kDerivativeStages if an extension gives it.
  const Expr* error_expr;
  NameRecorder* recorder = nullptr;

  // What `layout(...) uniform;` and its like have set.
  Qualifiers uniform_defaults;
  Qualifiers buffer_defaults;
  Qualifiers shared_defaults;
  Qualifiers output_defaults;

  Function* function = nullptr;  // Whose body this is.
  uint32_t control_depth = 0;    // Of selections and loops in it.
  uint32_t loop_depth = 0;
  uint32_t switch_depth = 0;
  bool has_returned = false;
  bool has_returned_value = false;

  std::vector<NameFacts> name_facts;
  std::vector<Variable*> globals;
  std::vector<Function*> functions;
  std::vector<CallSite> calls;
  std::vector<Flow> flows;
  // Of the variables for which it matters whether a function that is called names them.
  std::vector<std::pair<const Function*, Variable*>> mentions;
  // The specialization expressions that types hold, by their hash.
  std::unordered_map<uint64_t, std::vector<const Expr*>> extents;
  std::vector<Type*> forward_references;  // Those whose members are still to come.
  // Of the large structs that have been selected from, by name.
  std::unordered_map<const Type*, std::unordered_map<uint32_t, uint32_t>> member_numbers;
  uint32_t member_lists = 0;
  uint64_t folded_scalars = 0;       // Of constant arrays and structs that were built or compared.
  std::vector<Signature> overloads;  // Scratch for one call.
  InterfaceClaims claims;
  const Expr* tolerated_read = nullptr;
  Span interlock_begin;
  Span interlock_end;
  const Expr* last_ending_call = nullptr;  // Of a built-in function that never returns.
  bool promotes_indices = false;

 private:
  // The rare halves of the functions above, which are too common to be calls.
  bool ReportUnavailable(Span span, const Availability& availability, std::string_view what);
  bool ReportLimit(Span span, uint64_t limit, std::string_view what);
  NameFacts& NewFacts(Name name);
};

}  // namespace glslang_ext
