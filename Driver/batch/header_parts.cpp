#include "Driver/batch/header_parts.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "Driver/batch/fields.h"
#include "Driver/batch/summary.h"
#include "Driver/reflection/c_functions.h"
#include "Driver/reflection/c_structs.h"
#include "SPIRV/analysis/formula_copy.h"
#include "SPIRV/inspect/listing_budget.h"

namespace glslang_ext::batch {
namespace {

using spirv::Formula;
using spirv::Resource;
using Text = std::string_view;
using Kind = HeaderPart::Kind;

// An open identifier stands between two of these. The rest of a header is printable.
constexpr char kMark = '\1';
// After the first mark: the identity of another part. Otherwise, a name.
constexpr char kOther = '=';

std::string Marked(Text inside) { return kMark + std::string(inside) + kMark; }

std::string ReplaceMarked(Text text, const std::function<std::string(Text inside)>& replace) {
  std::string filled;
  for (size_t open = 0; (open = text.find(kMark)) != Text::npos;) {
    const size_t close = std::min(text.find(kMark, open + 1), text.size() - 1);
    filled += text.substr(0, open);
    filled += replace(text.substr(open + 1, close - open - 1));
    text.remove_prefix(close + 1);
  }
  filled += text;
  return filled;
}

std::string AfterPrefix(Text wanted, Text prefix) {
  const std::string words = CWordsOf(wanted);
  return words.substr(std::min(prefix.size(), words.size()));
}

// A struct's identity is known only when it is whole, so until then identifiers go by number.
class StructCollector final : public CFile {
 public:
  explicit StructCollector(std::string prefix) : prefix_(std::move(prefix)) {}

  size_t BeginPart(Text name) override {
    parts_.push_back({Kind::kStruct, std::string(name)});
    return parts_.size() - 1;
  }

  std::string Declare(size_t part, const std::string& wanted) override {
    const std::string spelled =
        ReplaceMarked(wanted, [&](Text number) { return prefix_ + Find(number).name; });
    identifiers_.push_back({part, AfterPrefix(spelled, prefix_)});
    return Marked(std::to_string(identifiers_.size() - 1));
  }

  void Write(size_t part, Text text) override { parts_[part].text += text; }

  std::vector<HeaderPart> Take() && {
    for (size_t part = 0; part < parts_.size(); ++part) Close(part);
    return std::move(parts_);
  }

 private:
  struct Identifier {
    size_t part;
    std::string name;
  };

  const Identifier& Find(Text number) const {
    return identifiers_[FieldReader(number).TakeAs<size_t>()];
  }

  const Digest& Close(size_t index) {
    HeaderPart& part = parts_[index];
    if (part.identity) return part.identity;
    part.text = ReplaceMarked(part.text, [&](Text number) {
      const Identifier& it = Find(number);
      return Marked(it.part == index ? it.name : kOther + Close(it.part).Hex());
    });
    return part.identity = DigestOf(part.name + '\n' + part.text);
  }

  const std::string prefix_;
  std::vector<HeaderPart> parts_;
  std::vector<Identifier> identifiers_;
};

// Gives the resources formulas of `to`, which holds nothing else.
void Isolate(const spirv::Formulas& from, std::vector<Resource>& resources, spirv::Formulas& to) {
  std::vector<Formula*> places;
  for (Resource& resource : resources) {
    if (!resource.heap) continue;
    resource.heap->view_offset = {};
    places.push_back(&resource.heap->offset);
    for (spirv::ArrayDimension& dimension : resource.dimensions) {
      places.push_back(&dimension.stride);
      if (dimension.length) places.push_back(&*dimension.length);
    }
  }
  std::vector<Formula> wanted;
  for (const Formula* place : places) wanted.push_back(*place);
  const std::map<Formula, Formula> copies = CopyCanonically(from, wanted, to);
  for (Formula* place : places) *place = copies.at(*place);
}

// What the functions of a block do not show of its members. Whether a buffer's type is known
// depends on what the code reads, so that does not count.
std::string DescribeMembers(const std::vector<Resource>& members, const spirv::Formulas& formulas) {
  std::map<Text, std::string> described;
  for (const Resource& it : members) {
    std::string& text = described[it.name] = it.kind == spirv::ResourceKind::kData ? it.type : "";
    for (const spirv::ArrayDimension& dimension : it.dimensions) {
      if (dimension.length && it.heap && it.name != it.heap->view_name)
        AddField(formulas.EvaluateByDefault(*dimension.length).value_or(0), text);
    }
  }
  std::string all;
  for (const auto& [name, text] : described) AddField(text, all);
  return all;
}

// Shaders may call the variable that holds a `heap_offset` what they like.
Result<HeaderPart> MakeFunctions(Kind kind, const std::string& name, std::vector<Resource> members,
                                 const spirv::Formulas& module_formulas,
                                 const std::string& prefix) {
  spirv::Formulas formulas;
  Isolate(module_formulas, members, formulas);
  spirv::ListingBudget budget(formulas);
  for (const Resource& it : members) budget.Charge(it);
  const std::vector<Formula> shared(budget.shared_parts().begin(), budget.shared_parts().end());

  HeaderPart part{kind, name};
  const auto declare = [&](const std::string& wanted) {
    return Marked(AfterPrefix(wanted, prefix));
  };
  for (const bool names_parameters : {false, true}) {
    CFunctions functions(formulas, shared,
                         {prefix, prefix + name + '_', declare, names_parameters});
    for (const Resource& resource : members) functions.Add(resource);
    if (functions.is_too_long()) return spirv::ListingBudget::PassedLimit();
    part.text = functions.text();
    if (!names_parameters) part.identity = DigestOf(part.text + DescribeMembers(members, formulas));
  }
  return part;
}

Result<std::vector<HeaderPart>> MakeParts(const spirv::Reflection& reflection,
                                          const std::string& prefix) {
  StructCollector collector(prefix);
  CStructs structs(prefix, collector);
  std::map<std::tuple<Kind, std::string, uint32_t>, std::vector<Resource>> groups;
  for (const spirv::EntryPoint& entry : reflection.entry_points) {
    for (const auto* list : {&entry.push_constants, &entry.shader_records, &entry.resources}) {
      for (const Resource& it : *list) {
        structs.AddDataOf(it);
        if (it.heap) groups[{Kind::kHeapBlock, it.heap->view_name, it.heap->view}].push_back(it);
        if (it.bank || it.member_offset) groups[{Kind::kBank, it.name, 0}].push_back(it);
      }
    }
  }
  for (const auto& data : reflection.buffer_references) structs.Add(*data, data->name);

  std::vector<HeaderPart> parts = std::move(collector).Take();
  for (auto& [key, members] : groups) {
    Result<HeaderPart> part = MakeFunctions(std::get<Kind>(key), std::get<std::string>(key),
                                            std::move(members), reflection.formulas, prefix);
    if (!part) return part.failure();
    parts.push_back(std::move(*part));
  }
  // The order in which the code meets them must not tell two permutations apart.
  std::sort(parts.begin(), parts.end(), [](const HeaderPart& a, const HeaderPart& b) {
    return std::tie(a.identity, a.text) < std::tie(b.identity, b.text);
  });
  const auto is_same = [](const auto& a, const auto& b) { return a.identity == b.identity; };
  parts.erase(std::unique(parts.begin(), parts.end(), is_same), parts.end());
  return parts;
}

void AddHeaps(const spirv::EmulatedHeaps& heaps, std::string& line) {
  AddField(static_cast<uint64_t>(heaps.options.form), line);
  AddField(heaps.options.set, line);
  AddField(heaps.options.slot, line);
  AddField(heaps.bindings.size(), line);
  for (const spirv::EmulatedBinding& binding : heaps.bindings) {
    AddField(binding.number, line);
    AddField(binding.is_mutable, line);
    AddField(binding.is_array, line);
    AddField(binding.kinds.size(), line);
    for (const spirv::ResourceKind kind : binding.kinds)
      AddField(static_cast<uint64_t>(kind), line);
  }
  for (const std::string& feature : heaps.features) AddField(feature, line);
}

spirv::EmulatedHeaps TakeHeaps(FieldReader& fields) {
  spirv::EmulatedHeaps heaps{
      {fields.TakeAs<HeapForm>(), fields.TakeAs<uint32_t>(), fields.TakeAs<uint32_t>()}};
  for (auto count = fields.TakeAs<size_t>(); count > 0 && fields.has_more(); --count) {
    spirv::EmulatedBinding binding{
        fields.TakeAs<uint32_t>(), {}, fields.TakeAs<bool>(), fields.TakeAs<bool>()};
    for (auto kinds = fields.TakeAs<size_t>(); kinds > 0 && fields.has_more(); --kinds)
      binding.kinds.push_back(fields.TakeAs<spirv::ResourceKind>());
    heaps.bindings.push_back(std::move(binding));
  }
  while (fields.has_more()) heaps.features.push_back(fields.TakeText());
  return heaps;
}

}  // namespace

std::string HeaderPart::Fill(const OwnName& own, const OtherName& other) const {
  return ReplaceMarked(text, [&](Text inside) {
    if (!inside.starts_with(kOther)) return own(inside);
    return other(Digest::FromHex(inside.substr(1)).value_or(Digest{}));
  });
}

Text HeaderPart::FirstName() const {
  const size_t start = text.find(kMark) + 1;
  return Text(text).substr(start, text.find(kMark, start) - start);
}

Result<std::string> SummarizeDeclarations(const spirv::Reflection& reflection, Text stem) {
  const Result<std::vector<HeaderPart>> parts = MakeParts(reflection, CPrefixFrom(stem));
  if (!parts) return parts.failure();
  std::string line(kSummaryWords[kDeclarations]);
  AddField(parts->size(), line);
  for (const HeaderPart& part : *parts) {
    AddField(static_cast<uint64_t>(part.kind), line);
    AddField(part.name, line);
    AddField(part.identity, line);
    AddField(part.text, line);
  }
  if (reflection.emulated_heaps) AddHeaps(*reflection.emulated_heaps, line);
  return line;
}

ModuleDeclarations ReadDeclarationsSummary(Text line) {
  FieldReader fields(line);
  fields.Take();
  ModuleDeclarations read;
  for (auto count = fields.TakeAs<size_t>(); count > 0 && fields.has_more(); --count) {
    read.parts.push_back(
        {fields.TakeAs<Kind>(), fields.TakeText(), fields.TakeDigest(), fields.TakeText()});
  }
  if (fields.has_more()) read.emulated_heaps = TakeHeaps(fields);
  return read;
}

}  // namespace glslang_ext::batch
