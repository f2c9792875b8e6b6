#include "Driver/stage_checks.h"

#include <fmt/format.h>

#include <algorithm>

#include "Driver/parsed_shader.h"
#include "SPIRV/link/matching.h"
#include "glslang-ext/base/render.h"
#include "glslang-ext/link/declarations.h"
#include "glslang-ext/link/shared_names.h"

namespace glslang_ext {
namespace {

using spirv::Varying;
using Kind = spirv::VaryingMismatch::Kind;

// Something that a stage declares, as far as its source or else its module tells.
struct Declared {
  const LinkedStage* stage;
  DeclaredName where;

  std::string Quoted() const { return where.name.empty() ? "" : " `" + where.name + '`'; }
  std::string_view StageName() const { return ToString(stage->interface.stage); }
};

const Program* ProgramOf(const LinkedStage& stage) {
  return stage.source != nullptr && stage.source->program ? &*stage.source->program : nullptr;
}

std::vector<Stage> StagesOf(std::span<const LinkedStage> stages) {
  std::vector<Stage> all;
  for (const LinkedStage& it : stages) all.push_back(it.interface.stage);
  return all;
}

Diagnostic Place(const LinkedStage& stage, const DiagnosticEntry& entry) {
  const SourceManager none;
  return PlaceAll({&entry, 1}, stage.source != nullptr ? stage.source->context.sources : none,
                  stage.file)
      .front();
}

// Collects diagnostics that each show two stages.
class Reporter {
 public:
  explicit Reporter(Severity severity) : severity_(severity) {}

  void AddError(const Declared& subject, std::string_view name, std::string message,
                const Declared& other, std::string note) {
    if (is_full()) return;
    all_.push_back(
        Place(*subject.stage, {severity_, name, subject.where.span, std::move(message)}));
    all_.back().notes.push_back(
        Place(*other.stage, {Severity::kNote, {}, other.where.span, std::move(note)}));
  }

  bool is_full() const { return all_.size() == kMostReported; }
  std::vector<Diagnostic> Take() { return std::move(all_); }

 private:
  static constexpr size_t kMostReported = 50;

  const Severity severity_;
  std::vector<Diagnostic> all_;
};

DeclaredName FindByName(const LinkedStage& stage, const std::string& name) {
  return {name, stage.source != nullptr ? FindDeclaration(stage.source->tokens, name) : Span{}};
}

Declared Find(const LinkedStage& stage, Storage storage, const Varying& varying) {
  std::optional<DeclaredName> where;
  if (const Program* program = ProgramOf(stage))
    where = FindVarying(*program, storage, varying.location, varying.component);
  return {&stage, where ? *where : FindByName(stage, varying.name)};
}

Declared Find(const LinkedStage& stage, const spirv::BoundDescriptor& descriptor) {
  std::optional<DeclaredName> where;
  if (const Program* program = ProgramOf(stage))
    where = FindResource(*program, descriptor.set, descriptor.binding, descriptor.name);
  return {&stage, where ? *where : FindByName(stage, descriptor.name)};
}

std::string SlotOf(const Varying& varying) {
  return fmt::format("location {}", varying.location) +
         (varying.component != 0 ? fmt::format(", component {}", varying.component) : "");
}

std::string_view RateOf(const Varying& varying) {
  return varying.is_patch ? "per patch" : varying.is_per_primitive ? "per primitive" : "per vertex";
}

// The output that was probably meant for an input that has none: its namesake, or its neighbour.
const Varying* FindNearMiss(const LinkedStage& producer, const Declared& input,
                            const Varying* neighbour) {
  for (const Varying& output : producer.interface.outputs) {
    if (!input.where.name.empty() &&
        Find(producer, Storage::kOutput, output).where.name == input.where.name)
      return &output;
  }
  return neighbour;
}

void ReportVarying(const LinkedStage& producer, const LinkedStage& consumer,
                   const spirv::VaryingMismatch& mismatch, Reporter& reporter) {
  if (reporter.is_full()) return;
  const Varying& in = *mismatch.input;
  const Declared input = Find(consumer, Storage::kInput, in);
  const Varying* out = mismatch.kind == Kind::kMissing
                           ? FindNearMiss(producer, input, mismatch.output)
                           : mismatch.output;
  Declared output{&producer};
  std::string note = fmt::format("this is the {} stage", output.StageName());
  if (out != nullptr) {
    output = Find(producer, Storage::kOutput, *out);
    note = fmt::format("the output{} is `{}`, at {}", output.Quoted(), out->type, SlotOf(*out));
  } else if (const Program* program = ProgramOf(producer)) {
    output.where.span = program->entry_point->span;
  } else {
    output.where.span = FindByName(producer, "main").span;
  }
  const std::string subject = fmt::format("the input{} at {}", input.Quoted(), SlotOf(in));
  if (!in.is_used) {
    return reporter.AddError(input, "unread-input",
                             fmt::format("{} is never read, but Vulkan still needs a matching "
                                         "output of the {} stage",
                                         subject, output.StageName()),
                             output, note);
  }
  if (mismatch.kind == Kind::kMissing) {
    return reporter.AddError(input, "input-without-output",
                             fmt::format("{} is read, but the {} stage has no output there",
                                         subject, output.StageName()),
                             output, note);
  }
  std::string here = "is in a struct or block with other members than";
  if (mismatch.kind == Kind::kType) here = fmt::format("is `{}`, which does not match", in.type);
  if (mismatch.kind == Kind::kRate) here = fmt::format("is {}, unlike", RateOf(in));
  reporter.AddError(
      input, "input-output-mismatch",
      fmt::format("{} {} the output of the {} stage", subject, here, output.StageName()), output,
      note);
}

void ReportDescriptor(const LinkedStage& earlier, const LinkedStage& later,
                      const spirv::DescriptorMismatch& mismatch, Reporter& reporter) {
  if (reporter.is_full()) return;
  const Declared first = Find(earlier, *mismatch.first);
  const Declared second = Find(later, *mismatch.second);
  reporter.AddError(
      second, "descriptor-type-mismatch",
      fmt::format("set {}, binding {} is `{}` for{} here, but `{}` in the {} stage",
                  mismatch.second->set, mismatch.second->binding, ToString(mismatch.second->kind),
                  second.Quoted(), ToString(mismatch.first->kind), first.StageName()),
      first, fmt::format("there it holds{}", first.Quoted()));
}

}  // namespace

bool IsMutable(const spirv::BoundDescriptor& descriptor, const HeapEmulation& emulation) {
  return emulation.form == HeapForm::kMutable && descriptor.set == emulation.set &&
         descriptor.binding == BindingNumber(emulation.form, HeapBinding::kBuffers);
}

std::vector<Diagnostic> CheckTwoInterfaces(const LinkedStage& earlier, const LinkedStage& later,
                                           spirv::Compared compared) {
  Reporter reporter(compared == spirv::Compared::kUnreadInputs ? Severity::kWarning
                                                               : Severity::kError);
  const auto [varyings, descriptors] =
      spirv::MatchStages(earlier.interface, later.interface, compared);
  for (const auto& mismatch : varyings) ReportVarying(earlier, later, mismatch, reporter);
  for (const auto& mismatch : descriptors) ReportDescriptor(earlier, later, mismatch, reporter);
  return reporter.Take();
}

std::vector<Diagnostic> CheckSharedNames(std::span<const LinkedStage> stages) {
  Reporter reporter(Severity::kError);
  const std::vector<Stage> present = StagesOf(stages);
  for (const LinkedStage& later : stages) {
    std::vector<uint32_t> reported;  // A declaration may differ from those of several stages.
    for (const LinkedStage& earlier : stages.first(&later - stages.data())) {
      const Program* first = ProgramOf(earlier);
      const Program* second = ProgramOf(later);
      if (first == nullptr || second == nullptr) continue;
      std::vector<NameClash> clashes;
      if (spirv::Feeds(first->stage, second->stage, present))
        clashes = CompareVaryings(*first, *second);
      for (NameClash& clash : CompareUniforms(*first, *second)) clashes.push_back(std::move(clash));
      for (NameClash& clash : clashes) {
        if (reporter.is_full()) break;
        if (std::find(reported.begin(), reported.end(), clash.later.begin) != reported.end())
          continue;
        reported.push_back(clash.later.begin);
        reporter.AddError({&later, {.span = clash.later}}, "stage-mismatch",
                          std::move(clash.message), {&earlier, {.span = clash.earlier}},
                          fmt::format("the {} stage declares it here", ToString(first->stage)));
      }
    }
  }
  return reporter.Take();
}

std::vector<Diagnostic> CheckInterfaces(std::span<const LinkedStage> stages, Severity severity,
                                        const HeapEmulation& emulation) {
  Reporter reporter(severity);
  const std::vector<Stage> present = StagesOf(stages);
  for (const LinkedStage& later : stages) {
    for (const LinkedStage& other : stages) {
      const Stage stage = other.interface.stage;
      if (spirv::Feeds(stage, later.interface.stage, present)) {
        for (const auto& mismatch : spirv::MatchVaryings(other.interface, later.interface))
          ReportVarying(other, later, mismatch, reporter);
      }
      if (stage >= later.interface.stage || !spirv::CanShareAPipeline(stage, later.interface.stage))
        continue;
      for (const auto& mismatch : spirv::MatchDescriptors(other.interface, later.interface)) {
        if (!IsMutable(*mismatch.first, emulation))
          ReportDescriptor(other, later, mismatch, reporter);
      }
    }
  }
  return reporter.Take();
}

}  // namespace glslang_ext
