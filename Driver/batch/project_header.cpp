#include "Driver/batch/project_header.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <tuple>

#include "Driver/batch/compile_job.h"
#include "Driver/batch/header_parts.h"
#include "Driver/parsed_shader.h"
#include "Driver/reflection/c_file.h"
#include "Driver/reflection/set_layout.h"
#include "SPIRV/inspect/emulation.h"
#include "glslang-ext/base/render.h"
#include "glslang-ext/link/declarations.h"

namespace glslang_ext::batch {
namespace {

using Text = std::string_view;
using Jobs = std::vector<uint32_t>;

// Each costs a reading of a shader. The header itself lists them all.
constexpr size_t kMaxShownLayouts = 4;

// One of the layouts that a name has.
struct Layout {
  HeaderPart part;
  std::vector<const Jobs*> users;
  std::vector<Jobs> jobs;  // Set by set. Only if the name has several layouts.
  std::string qualifier;   // What then tells its identifiers from the others'.
  std::string first_identifier;
  std::string clash;  // A warning, if something else has taken one of its identifiers.
  bool is_written = false;
};

template <typename T>
void AddSorted(std::vector<T>& sorted, const T& item) {
  const auto place = std::lower_bound(sorted.begin(), sorted.end(), item);
  if (place == sorted.end() || *place != item) sorted.insert(place, item);
}

void Merge(const spirv::EmulatedHeaps& heaps, spirv::EmulatedHeaps& merged) {
  merged.options = heaps.options;
  for (const std::string& feature : heaps.features) AddSorted(merged.features, feature);
  for (const spirv::EmulatedBinding& binding : heaps.bindings) {
    auto place = std::partition_point(merged.bindings.begin(), merged.bindings.end(),
                                      [&](const auto& it) { return it.number < binding.number; });
    if (place == merged.bindings.end() || place->number != binding.number)
      place = merged.bindings.insert(place, binding);
    for (const spirv::ResourceKind kind : binding.kinds) AddSorted(place->kinds, kind);
  }
}

// A layout in one entry of the manifest.
struct Occurrence {
  using Macros = std::map<Text, std::optional<std::string>>;

  const Layout* layout;
  Macros macros;  // Those on which the permutations that have it agree.
};

// What a qualifier is made of: the source's name, that and macros, or a module's name.
enum class Detail : uint8_t { kSource, kMacros, kModule };

// For the layouts that one name has in the sources of one name.
Detail DetailFor(const std::vector<Occurrence>& occurrences) {
  const auto is_alike = [&](const Occurrence& it) { return it.layout == occurrences[0].layout; };
  if (std::all_of(occurrences.begin(), occurrences.end(), is_alike)) return Detail::kSource;
  std::map<Text, size_t> counts;
  for (const Occurrence& it : occurrences) {
    for (const auto& [macro, value] : it.macros) ++counts[macro];
  }
  std::map<Occurrence::Macros, const Layout*> by_common_macros;
  for (Occurrence it : occurrences) {
    std::erase_if(it.macros,
                  [&](const auto& macro) { return counts[macro.first] != occurrences.size(); });
    if (by_common_macros.emplace(std::move(it.macros), it.layout).first->second != it.layout)
      return Detail::kModule;
  }
  return Detail::kMacros;
}

// Puts diagnostics at the declarations of layouts, and reads each shader once for all of them.
class DeclarationFinder {
 public:
  explicit DeclarationFinder(const Plan& plan) : plan_(plan) {}

  void Ask(const Layout& layout, Diagnostic& diagnostic) {
    by_job_[layout.users.front()->front()].emplace_back(layout.part.name, &diagnostic);
  }

  void Answer() const {
    for (const auto& [index, asked] : by_job_) {
      const Job& job = plan_.jobs()[index];
      ParsedShader parsed;
      ParseJobForPlaces(plan_, job, /*wants_tree=*/false, parsed);
      for (const auto& [name, diagnostic] : asked) {
        const DiagnosticEntry entry{diagnostic->severity, diagnostic->name,
                                    FindDeclaration(parsed.tokens, name), diagnostic->message};
        *diagnostic =
            PlaceAll({&entry, 1}, parsed.context.sources, plan_.sets()[job.set].source).front();
      }
    }
  }

 private:
  const Plan& plan_;
  std::map<uint32_t, std::vector<std::pair<Text, Diagnostic*>>> by_job_;
};

// The warning stands at the first layout that differs. Permutations mostly share a declaration,
// whose text is shown once.
void PlaceAmongNotes(Diagnostic& warning) {
  std::vector<Diagnostic>& notes = warning.notes;
  warning.file = notes[1].file;
  warning.range = notes[1].range;
  for (size_t i = 1; i < notes.size(); ++i) {
    if (notes[i].file == notes[i - 1].file && notes[i].range == notes[i - 1].range)
      notes[i].excerpt.reset();
  }
}

class ProjectHeaderWriter {
 public:
  ProjectHeaderWriter(const Plan& plan, Text stem) : plan_(plan), prefix_(CPrefixFrom(stem)) {}

  ProjectHeader Make(std::span<const JobResult> jobs, const State& state) && {
    Gather(jobs, state);
    for (auto& [name, layouts] : by_name_) {
      if (layouts.size() > 1) TellApart(layouts);
    }
    const Text prelude = CPrelude(file_);
    const std::string guard = file_.Declare("GLSLANG_EXT_PROJECT_" + prefix_);
    text_ =
        fmt::format("{}\n#ifndef {}\n#define {}\n{}", kProjectHeaderStart, guard, guard, prelude);
    WriteSetLayouts();
    for (const auto& [name, layouts] : by_name_) {
      for (Layout* layout : layouts) Write(*layout);
    }
    text_ += "\n#endif\n";
    return {std::move(text_), Warn()};
  }

 private:
  // In the order of the jobs, which the manifest settles.
  void Gather(std::span<const JobResult> jobs, const State& state) {
    for (uint32_t job = 0; job < jobs.size(); ++job) {
      const Digest& digest = jobs[job].record.summaries[kDeclarations];
      Jobs& alike = jobs_by_summary_[digest];
      alike.push_back(job);
      if (alike.size() > 1) continue;
      ModuleDeclarations module = ReadDeclarationsSummary(state.summaries.at(digest));
      if (const auto& it = module.emulated_heaps)
        Merge(*it, heaps_[{it->options.form, it->options.set, it->options.slot}]);
      for (HeaderPart& part : module.parts) {
        Layout& layout = layouts_[part.identity];
        layout.users.push_back(&alike);
        if (layout.users.size() > 1) continue;
        // `light` and `_light` are one name in the header.
        by_name_[{part.kind, CWordsOf(part.name.empty() ? part.FirstName() : part.name)}].push_back(
            &layout);
        layout.part = std::move(part);
      }
    }
  }

  // Each gets the shortest qualifier that does not also describe a shader with another layout.
  void TellApart(const std::vector<Layout*>& layouts) const {
    std::map<std::string, std::vector<Occurrence>> by_source;
    for (Layout* layout : layouts) {
      Jobs all;
      for (const Jobs* jobs : layout->users) all.insert(all.end(), jobs->begin(), jobs->end());
      std::sort(all.begin(), all.end());
      for (const std::span<const uint32_t> of_set : plan_.SplitBySet(all)) {
        layout->jobs.emplace_back(of_set.begin(), of_set.end());
        by_source[SourceNameOf(of_set)].push_back({layout, SharedMacrosOf(of_set)});
      }
    }
    std::map<std::string, Detail> needed;
    for (const auto& [source, occurrences] : by_source) needed[source] = DetailFor(occurrences);
    std::map<std::string, size_t> counts;
    for (Layout* layout : layouts) {
      const Jobs& jobs = layout->jobs.front();
      ++counts[layout->qualifier = QualifierOf(jobs, needed.at(SourceNameOf(jobs)))];
    }
    // An identifier has no punctuation, so two that differ may still read alike.
    for (Layout* layout : layouts) {
      if (counts[layout->qualifier] > 1)
        layout->qualifier = QualifierOf(layout->jobs.front(), Detail::kModule);
    }
  }

  std::string SourceNameOf(std::span<const uint32_t> jobs) const {
    const std::string& path = plan_.sets()[plan_.jobs()[jobs.front()].set].source;
    return path.substr(path.rfind('/') + 1);
  }

  Occurrence::Macros SharedMacrosOf(std::span<const uint32_t> jobs) const {
    const Job& first = plan_.jobs()[jobs.front()];
    const Choice choice = plan_.ChoiceOf(first);
    Occurrence::Macros macros;
    for (const size_t position : plan_.SharedAxes(jobs)) {
      const Axis& axis = plan_.sets()[first.set].axes[position];
      macros[axis.macro] = axis.values[choice[position]].text;
    }
    return macros;
  }

  std::string QualifierOf(const Jobs& jobs, Detail detail) const {
    std::string text = SourceNameOf(jobs);
    if (detail == Detail::kMacros) text += ' ' + plan_.DescribeSharedMacros(jobs);
    if (detail == Detail::kModule) {
      const std::string& module = plan_.jobs()[jobs.front()].module;
      text = module.substr(0, module.rfind(".spv"));
    }
    return CWordsOf(text) + '_';
  }

  // "`a.frag` with SKIN=1"
  std::string Describe(const Jobs& jobs) const {
    const Job& first = plan_.jobs()[jobs.front()];
    const ShaderSet& set = plan_.sets()[first.set];
    std::string text = '`' + set.source + '`';
    if (set.axes.empty() && !set.output.empty()) text += " as `" + first.module + '`';
    const std::string macros = plan_.DescribeSharedMacros(jobs);
    if (!macros.empty()) text += " with " + macros;
    if (IsDescribedByMacros(jobs)) return text;
    return text + fmt::format(" ({} permutations, such as `{}`)", jobs.size(), first.module);
  }

  // Whether they are certainly all those that have the macros on which they agree.
  bool IsDescribedByMacros(const Jobs& jobs) const {
    const uint32_t set = plan_.jobs()[jobs.front()].set;
    const std::vector<Axis>& axes = plan_.sets()[set].axes;
    uint64_t count = 1;
    for (const Axis& axis : axes) count *= axis.values.size();
    for (const size_t shared : plan_.SharedAxes(jobs)) count /= axes[shared].values.size();
    return jobs.size() == count || jobs.size() == plan_.JobsOf(set).size();
  }

  void WriteSetLayouts() {
    if (!heaps_.empty()) text_ += SetLayoutPrelude(file_);
    for (const auto& [key, heaps] : heaps_) {
      const HeapEmulation& options = heaps.options;
      std::string prefix = prefix_;
      if (heaps_.size() > 1) prefix.append(spirv::ToString(options.form)) += '_';
      const auto has_form = [&](const auto& it) { return it.second.options.form == options.form; };
      if (std::count_if(heaps_.begin(), heaps_.end(), has_form) > 1)
        prefix += fmt::format("set{}_slot{}_", options.set, options.slot);
      text_ += SetLayoutAsC(heaps, prefix, file_);
    }
  }

  std::string Declare(Layout& layout, Text name) {
    const std::string wanted = CWordsOf(prefix_ + layout.qualifier + std::string(name));
    std::string identifier = file_.Declare(wanted);
    if (layout.clash.empty() && CWordsOf(identifier) != wanted) {
      layout.clash = fmt::format("the project header has another `{}`, so that of `{}` is `{}`",
                                 wanted, layout.part.name, identifier);
    }
    return identifier;
  }

  // After the structs that it holds.
  const std::string& Write(Layout& layout) {
    if (std::exchange(layout.is_written, true)) return layout.first_identifier;
    std::map<Text, std::string> identifiers;
    const auto own = [&](Text wanted) {
      std::string& identifier = identifiers[wanted];
      if (identifier.empty()) identifier = Declare(layout, wanted);
      if (layout.first_identifier.empty()) layout.first_identifier = identifier;
      return identifier;
    };
    const std::string text =
        layout.part.Fill(own, [&](const Digest& other) { return Write(layouts_.at(other)); });
    if (!layout.jobs.empty() && !layout.part.name.empty()) {
      text_ += "\n// `" + CCommentText(layout.part.name) + "` has several layouts. This one is in:";
      for (const Jobs& jobs : layout.jobs) text_ += "\n//   " + CCommentText(Describe(jobs));
    }
    text_ += text;
    return layout.first_identifier;
  }

  bool IsSilenced(const Layout* layout) const {
    const auto hides_warnings = [&](uint32_t job) {
      return plan_.sets()[plan_.jobs()[job].set].options.warnings == Warnings::kHidden;
    };
    return std::all_of(layout->users.begin(), layout->users.end(), [&](const Jobs* jobs) {
      return std::all_of(jobs->begin(), jobs->end(), hides_warnings);
    });
  }

  std::vector<ProjectDiagnostic> Warn() const {
    DeclarationFinder places(plan_);
    std::deque<Diagnostic> warnings;
    for (const auto& [key, layouts] : by_name_) {
      const Layout& first = *layouts.front();
      if (first.part.name.empty() || (layouts.size() == 1 && first.clash.empty()) ||
          std::all_of(layouts.begin(), layouts.end(),
                      std::bind_front(&ProjectHeaderWriter::IsSilenced, this)))
        continue;
      if (layouts.size() == 1) {
        places.Ask(first, warnings.emplace_back(
                              Diagnostic{Severity::kWarning, "name-clash", first.clash}));
        continue;
      }
      Diagnostic& warning = warnings.emplace_back(WarnOfLayouts(layouts));
      for (size_t i = 0; i < warning.notes.size(); ++i) places.Ask(*layouts[i], warning.notes[i]);
    }
    places.Answer();

    std::vector<ProjectDiagnostic> findings;
    for (Diagnostic& warning : warnings) {
      if (!warning.notes.empty()) PlaceAmongNotes(warning);
      findings.push_back({std::move(warning)});
    }
    return findings;
  }

  Diagnostic WarnOfLayouts(std::span<Layout* const> layouts) const {
    const size_t shown = std::min(layouts.size(), kMaxShownLayouts);
    Diagnostic warning{
        Severity::kWarning, "several-layouts",
        fmt::format("`{}` has {} layouts, so the project header gives each a name of its own",
                    layouts.front()->part.name, layouts.size())};
    if (shown < layouts.size())
      warning.message += fmt::format(", and lists the {} not shown here", layouts.size() - shown);
    for (const Layout* it : layouts.first(shown)) {
      const std::string name = CWordsOf(it->part.name);
      const bool is_one_type =
          it->part.kind == HeaderPart::Kind::kStruct && it->part.FirstName() == name;
      const size_t more = it->jobs.size() - 1;
      warning.notes.push_back({Severity::kNote, "",
                               fmt::format("in {}{}, it is `{}`", Describe(it->jobs.front()),
                                           more != 0 ? fmt::format(" and {} more", more) : "",
                                           is_one_type ? it->first_identifier
                                                       : prefix_ + it->qualifier + name + "_*")});
    }
    return warning;
  }

  const Plan& plan_;
  const std::string prefix_;
  std::map<Digest, Jobs> jobs_by_summary_;
  std::map<Digest, Layout> layouts_;
  std::map<std::pair<HeaderPart::Kind, std::string>, std::vector<Layout*>> by_name_;
  std::map<std::tuple<HeapForm, uint32_t, uint32_t>, spirv::EmulatedHeaps> heaps_;
  CScope file_;
  std::string text_;
};

}  // namespace

ProjectHeader MakeProjectHeader(const Plan& plan, std::span<const JobResult> jobs,
                                const State& state, Text stem) {
  return ProjectHeaderWriter(plan, stem).Make(jobs, state);
}

}  // namespace glslang_ext::batch
