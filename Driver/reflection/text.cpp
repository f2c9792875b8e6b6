#include <charconv>
#include <set>

#include "Driver/inspect.h"
#include "Driver/reflection/heap_map.h"
#include "Driver/reflection/set_layout.h"
#include "Driver/reflection/table.h"
#include "SPIRV/analysis/names.h"
#include "SPIRV/inspect/emulation.h"

namespace glslang_ext {
namespace {

using spirv::DataType;
using spirv::Formula;
using spirv::Reflection;
using spirv::Resource;

std::string Cell(std::optional<uint32_t> number) { return number ? std::to_string(*number) : ""; }

std::string TypeCell(const Reflection& reflection, const Resource& resource) {
  std::string text = resource.type.empty() ? "?" : resource.type;
  for (const spirv::ArrayDimension& dimension : resource.dimensions) {
    text += "[" + (dimension.length ? reflection.TextOf(*dimension.length) : "") + "]";
  }
  return text;
}

std::string NoteCell(const Resource& resource) {
  const bool is_sampler = resource.kind == spirv::ResourceKind::kSampler;
  const std::optional<uint32_t> attachment = resource.input_attachment_index;
  return JoinWithCommas({resource.format, attachment ? "attachment " + Cell(attachment) : "",
                         resource.is_atomic ? "atomic" : "",
                         !resource.is_compared ? ""
                         : is_sampler          ? "comparison"
                                               : "depth",
                         resource.is_reached ? "" : "unreached"});
}

std::string EmulatedBindingCell(const Reflection& reflection, const Resource& resource) {
  if (!reflection.emulated_heaps || !resource.heap) return "";
  return Cell(EmulatedPlaceOf(reflection.emulated_heaps->options.form, resource.kind,
                              resource.heap->is_sampler_heap)
                  .binding);
}

std::string WriteResources(const Reflection& reflection, const std::vector<Resource>& resources) {
  Table bound({"NAME", "KIND", "TYPE", "ACCESS", "SET", "BINDING", "NOTE"});
  Table in_heaps({"NAME", "KIND", "TYPE", "ACCESS", "HEAP", "BINDING", "NOTE", "STRIDE", "OFFSET"});
  for (const Resource& resource : resources) {
    std::vector<std::string> row{resource.name, std::string(ToString(resource.kind)),
                                 TypeCell(reflection, resource), std::string(AccessOf(resource))};
    if (!resource.heap) {
      row.insert(row.end(), {Cell(resource.set), Cell(resource.binding), NoteCell(resource)});
      bound.Add(std::move(row));
      continue;
    }
    std::vector<std::string> strides;
    for (const spirv::ArrayDimension& dimension : resource.dimensions) {
      strides.push_back(reflection.TextOf(dimension.stride));
    }
    row.insert(row.end(), {resource.heap->is_sampler_heap ? "sampler" : "resource",
                           EmulatedBindingCell(reflection, resource), NoteCell(resource),
                           JoinWithCommas(strides), reflection.TextOf(resource.heap->offset)});
    in_heaps.Add(std::move(row));
  }
  return bound.Write("Bound resources") + in_heaps.Write("Heap resources");
}

std::string WriteRunTimeValues(const spirv::Formulas& formulas,
                               const std::vector<Resource>& resources) {
  Table table({"NAME", "READ FROM"});
  std::set<Formula> seen;
  const auto is_seen = [&](Formula part) { return seen.contains(part); };
  for (const Resource& resource : resources) {
    if (!resource.heap) continue;
    for (const Formula part : formulas.PartsOf(resource.heap->offset, is_seen)) {
      const spirv::Formulas::Node& node = formulas[part];
      if (!seen.insert(part).second || node.kind != spirv::Formulas::Node::Kind::kSymbol) continue;
      const spirv::FormulaSymbol& symbol = formulas.SymbolOf(node);
      if (symbol.kind == spirv::FormulaSymbol::Kind::kRunTime)
        table.Add({symbol.name, symbol.source});
    }
  }
  return table.Write("Run-time heap offsets");
}

std::string WriteSharedParts(const Reflection& reflection) {
  Table table({"PART", "FORMULA"});
  size_t number = 0;
  for (const Formula part : reflection.shared_parts) {
    table.Add({'@' + std::to_string(++number), reflection.TextOf(part)});
  }
  return table.Write("Shared parts of formulas");
}

void AddMembers(const DataType& holder, uint64_t base, const std::string& indent, Table& table) {
  for (const spirv::DataMember& member : holder.innermost().members) {
    const DataType& type = *member.type;
    const DataType& inner = type.innermost();
    const bool is_matrix = inner.kind == DataType::Kind::kMatrix;
    const std::string note = JoinWithCommas(
        {type.is_array() ? "stride " + Cell(type.stride) : "",
         is_matrix ? (inner.is_row_major ? "row stride " : "column stride ") + Cell(inner.stride)
                   : ""});
    table.Add({std::to_string(base + member.offset), std::to_string(type.size), type.name,
               indent + member.name, note});
    AddMembers(type, base + member.offset, indent + "  ", table);
  }
}

std::string WriteLayouts(const char* role, const std::vector<Resource>& resources) {
  std::string text;
  for (const Resource& resource : resources) {
    if (!resource.data) continue;
    const DataType& data = *resource.data;
    Table table({"OFFSET", "SIZE", "TYPE", "MEMBER", "NOTE"});
    AddMembers(data, 0, "", table);
    if (data.innermost().members.empty() && resource.kind != spirv::ResourceKind::kData) {
      table.Add({"0", std::to_string(data.size), data.name});
    }
    std::string title = role + resource.name + ": " + std::to_string(data.size) + " bytes";
    if (data.size_no_padding != data.size) {
      title += ", " + std::to_string(data.size_no_padding) + " without padding";
    }
    if (resource.bank) title += ", in bank " + std::to_string(*resource.bank);
    if (resource.member_offset) title += ", from byte " + std::to_string(*resource.member_offset);
    if (FindRuntimeArray(data)) title += ", with one element of its runtime array";
    text += table.Write(title);
  }
  return text;
}

std::string DefaultCell(const spirv::SpecConstant& constant) {
  return std::visit(
      [](auto value) -> std::string {
        if constexpr (std::is_same_v<decltype(value), bool>) {
          return value ? "true" : "false";
        } else {
          char digits[32];
          return {digits, std::to_chars(std::begin(digits), std::end(digits), value).ptr};
        }
      },
      constant.default_value);
}

std::string WriteSpecConstants(const std::vector<spirv::SpecConstant>& constants) {
  Table table({"ID", "NAME", "TYPE", "DEFAULT"});
  for (const spirv::SpecConstant& it : constants) {
    table.Add({Cell(it.id), it.name, it.type, DefaultCell(it)});
  }
  return table.Write("Specialization constants");
}

std::string WriteVariables(const char* title, const std::vector<spirv::StageVariable>& variables) {
  Table table({"NAME", "TYPE", "LOCATION", "COMPONENT", "INDEX", "BUILT-IN", "NOTE"});
  for (const spirv::StageVariable& it : variables) {
    table.Add({it.name, it.type, Cell(it.location), Cell(it.component), Cell(it.index), it.built_in,
               JoinWithCommas({it.is_flat ? "flat" : "", it.is_patch ? "patch" : ""})});
  }
  return table.Write(title);
}

std::string WriteUnreached(const std::vector<spirv::UnreachedVariable>& variables) {
  Table table({"NAME", "CLASS", "SET", "BINDING", "LOCATION"});
  for (const spirv::UnreachedVariable& it : variables) {
    table.Add({it.name, it.storage_class, Cell(it.set), Cell(it.binding), Cell(it.location)});
  }
  return table.Write("In the interface, but never reached");
}

std::string WriteEntryPoint(const Reflection& reflection, const spirv::EntryPoint& entry) {
  std::string text = "\nEntry point " + spirv::Printable(entry.name) + " (" + entry.stage + ")\n";
  if (entry.workgroup_size) {
    const char* separator = "  Workgroup size: ";
    for (const spirv::WorkgroupExtent& extent : *entry.workgroup_size) {
      text += std::exchange(separator, " x ") + Cell(extent.size);
      if (extent.spec_id) text += " (constant " + Cell(extent.spec_id) + ")";
    }
    text += '\n';
  }
  text += "  Storage size: " + std::to_string(entry.storage_size) + " bytes\n";
  text += WriteResources(reflection, entry.resources);
  text += WriteRunTimeValues(reflection.formulas, entry.resources);
  text += WriteHeapMaps(reflection, entry);
  text += WriteLayouts("Data of ", entry.resources);
  text += WriteLayouts("Push constants ", entry.push_constants);
  text += WriteLayouts("Shader record ", entry.shader_records);
  text += WriteSpecConstants(entry.spec_constants);
  text += WriteVariables("Inputs", entry.inputs);
  text += WriteVariables("Outputs", entry.outputs);
  return text + WriteUnreached(entry.unreached);
}

}  // namespace

std::string ReflectionAsText(const Reflection& reflection) {
  std::string text = "SPIR-V " + reflection.spirv_version + '\n';
  text += "  Capabilities: " + JoinWithCommas(reflection.capabilities) + '\n';
  if (!reflection.extensions.empty()) {
    text += "  Extensions: " + spirv::Printable(JoinWithCommas(reflection.extensions)) + '\n';
  }
  if (reflection.emulated_heaps) text += SetLayoutAsText(*reflection.emulated_heaps);
  for (const spirv::EntryPoint& entry : reflection.entry_points) {
    text += WriteEntryPoint(reflection, entry);
  }
  for (const auto& data : reflection.buffer_references) {
    text += WriteLayouts(
        "Buffer reference ",
        {{.name = data->name, .kind = spirv::ResourceKind::kStorageBuffer, .data = data}});
  }
  return text + WriteSharedParts(reflection);
}

}  // namespace glslang_ext
