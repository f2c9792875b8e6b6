#include "Driver/batch/interface_summary.h"

#include <algorithm>
#include <tuple>

#include "Driver/batch/fields.h"
#include "Driver/batch/summary.h"
#include "Driver/stage_checks.h"

namespace glslang_ext::batch {
namespace {

auto FieldsOf(spirv::Varying& it) {
  return std::tie(it.location, it.component, it.location_count, it.type, it.vector_size, it.scalar,
                  it.is_patch, it.is_per_primitive, it.is_used, it.name, it.member_count,
                  it.member);
}

auto FieldsOf(spirv::BoundDescriptor& it) {
  return std::tie(it.set, it.binding, it.kind, it.name, it.count, it.is_mutable);
}

auto FieldsOf(spirv::PushRange& it) { return std::tie(it.bank, it.begin, it.end); }

void Put(const std::string& text, std::string& line) { AddField(text, line); }

template <typename T>
void Put(T number, std::string& line) {
  AddField(static_cast<uint64_t>(number), line);
}

void Get(FieldReader& fields, std::string& text) { text = fields.TakeText(); }

template <typename T>
void Get(FieldReader& fields, T& number) {
  number = fields.TakeAs<T>();
}

template <typename T>
void PutList(std::vector<T>& items, std::string& line) {
  Put(items.size(), line);
  for (T& item : items)
    std::apply([&](auto&... field) { (Put(field, line), ...); }, FieldsOf(item));
}

template <typename T>
void GetList(FieldReader& fields, std::vector<T>& items) {
  for (auto count = fields.TakeAs<size_t>(); count > 0 && fields.has_more(); --count)
    std::apply([&](auto&... field) { (Get(fields, field), ...); }, FieldsOf(items.emplace_back()));
}

}  // namespace

Result<std::string> SummarizeInterface(std::span<const uint32_t> words, Stage stage,
                                       const HeapEmulation& emulation) {
  Result<spirv::StageInterface> read = spirv::ReadStageInterface(words, stage);
  if (!read) return read.failure();
  // What makes no difference to a pipeline must not tell two permutations apart.
  for (spirv::Varying& output : read->outputs) output.is_used = false;
  for (spirv::BoundDescriptor& it : read->descriptors)
    it.is_mutable = it.count == 0 && IsMutable(it, emulation);
  std::sort(read->descriptors.begin(), read->descriptors.end(),
            [](auto a, auto b) { return FieldsOf(a) < FieldsOf(b); });
  std::sort(read->push_ranges.begin(), read->push_ranges.end(),
            [](auto a, auto b) { return FieldsOf(a) < FieldsOf(b); });

  std::string line(kSummaryWords[kInterface]);
  Put(stage, line);
  PutList(read->inputs, line);
  PutList(read->outputs, line);
  PutList(read->descriptors, line);
  PutList(read->push_ranges, line);
  return line;
}

spirv::StageInterface ReadInterfaceSummary(std::string_view line) {
  FieldReader fields(line);
  fields.Take();
  spirv::StageInterface read{fields.TakeAs<Stage>()};
  GetList(fields, read.inputs);
  GetList(fields, read.outputs);
  GetList(fields, read.descriptors);
  GetList(fields, read.push_ranges);
  return read;
}

}  // namespace glslang_ext::batch
