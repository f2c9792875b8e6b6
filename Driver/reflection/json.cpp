#include <map>
#include <nlohmann/json.hpp>

#include "Driver/inspect.h"
#include "SPIRV/inspect/emulation.h"

namespace glslang_ext {
namespace {

using Json = nlohmann::ordered_json;
using spirv::DataType;
using spirv::Formula;

template <typename T>
void PutIfPresent(Json& object, const char* key, const std::optional<T>& value) {
  if (value) object[key] = *value;
}

void PutIfTrue(Json& object, const char* key, bool value) {
  if (value) object[key] = true;
}

template <typename T, typename Convert>
Json ListOf(const T& items, Convert convert) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

Json MemberToJson(const spirv::DataMember& member);

void PutLayout(const DataType& type, Json& object) {
  object["type"] = type.name;
  object["size"] = type.size;
  object["size_no_padding"] = type.size_no_padding;
  const DataType* inner = &type;
  Json dimensions;
  for (; inner->is_array(); inner = inner->element.get()) {
    const bool is_sized = inner->kind == DataType::Kind::kArray;
    dimensions.push_back(
        {{"length", is_sized ? Json(inner->length) : Json()}, {"stride", inner->stride}});
  }
  if (type.is_array()) {
    object["array_stride"] = type.stride;
    object["array_dimensions"] = std::move(dimensions);
  }
  if (inner->kind == DataType::Kind::kMatrix) {
    object["matrix_stride"] = inner->stride;
    object["row_major"] = inner->is_row_major;
  }
  if (inner->kind == DataType::Kind::kStruct)
    object["members"] = ListOf(inner->members, MemberToJson);
}

Json MemberToJson(const spirv::DataMember& member) {
  Json object{{"name", member.name}, {"offset", member.offset}};
  PutLayout(*member.type, object);
  if (member.type->is_array()) object["stride"] = member.type->stride;
  return object;
}

// Of a buffer, or of plain data in a heap.
void PutContents(const DataType& data, Json& object) {
  PutLayout(data, object);
  if (const auto array = FindRuntimeArray(data)) {
    object["runtime_array"] = {{"offset", array->offset}, {"stride", array->type->stride}};
  }
}

Json VariableToJson(const spirv::StageVariable& variable) {
  Json object{{"name", variable.name}, {"type", variable.type}};
  PutIfPresent(object, "location", variable.location);
  PutIfPresent(object, "component", variable.component);
  PutIfPresent(object, "index", variable.index);
  if (!variable.built_in.empty()) object["built_in"] = variable.built_in;
  PutIfTrue(object, "flat", variable.is_flat);
  PutIfTrue(object, "patch", variable.is_patch);
  return object;
}

Json UnreachedToJson(const spirv::UnreachedVariable& variable) {
  Json object{{"name", variable.name}, {"storage_class", variable.storage_class}};
  PutIfPresent(object, "set", variable.set);
  PutIfPresent(object, "binding", variable.binding);
  PutIfPresent(object, "location", variable.location);
  return object;
}

Json ConstantToJson(const spirv::SpecConstant& constant) {
  return {{"id", constant.id},
          {"name", constant.name},
          {"type", constant.type},
          {"size", constant.size},
          {"default", std::visit([](auto value) { return Json(value); }, constant.default_value)}};
}

Json BindingToJson(const spirv::EmulatedBinding& binding) {
  const Json types = ListOf(binding.kinds, [](auto kind) { return ToString(kind); });
  Json object{{"binding", binding.number},
              {"type", binding.is_mutable ? Json("mutable") : types.front()},
              {"count", binding.is_array ? Json() : Json(1)}};
  if (binding.is_mutable) object["mutable_types"] = types;
  return object;
}

Json EmulationToJson(const spirv::EmulatedHeaps& heaps) {
  return {{"form", spirv::ToString(heaps.options.form)},
          {"set", heaps.options.set},
          {"slot", heaps.options.slot},
          {"bindings", ListOf(heaps.bindings, BindingToJson)},
          {"features", heaps.features}};
}

class JsonWriter {
 public:
  explicit JsonWriter(const spirv::Reflection& reflection)
      : reflection_(reflection), formulas_(reflection.formulas) {}

  Json Write() const {
    Json document{{"version", 1},
                  {"spirv_version", reflection_.spirv_version},
                  {"entry_points", ListOf(reflection_.entry_points, [&](const auto& entry) {
                     return EntryPointToJson(entry);
                   })}};
    for (const auto& data : reflection_.buffer_references) {
      Json object{{"name", data->name}};
      PutContents(*data, object);
      document["buffer_references"].push_back(std::move(object));
    }
    if (const auto& heaps = reflection_.emulated_heaps)
      document["emulated_heaps"] = EmulationToJson(*heaps);
    for (const Formula part : reflection_.shared_parts) {
      document["shared_parts"].push_back(reflection_.TextOf(part));
    }
    return document;
  }

 private:
  Json EntryPointToJson(const spirv::EntryPoint& entry) const {
    const auto resource_to_json = [&](const auto& resource) { return ResourceToJson(resource); };
    Json object{{"name", entry.name}, {"stage", entry.stage}, {"storage_size", entry.storage_size}};
    object["resources"] = ListOf(entry.resources, resource_to_json);
    object["push_constants"] = ListOf(entry.push_constants, resource_to_json);
    object["shader_records"] = ListOf(entry.shader_records, resource_to_json);
    object["specialization_constants"] = ListOf(entry.spec_constants, ConstantToJson);
    object["inputs"] = ListOf(entry.inputs, VariableToJson);
    object["outputs"] = ListOf(entry.outputs, VariableToJson);
    object["unreached"] = ListOf(entry.unreached, UnreachedToJson);
    if (entry.workgroup_size) {
      for (const spirv::WorkgroupExtent& extent : *entry.workgroup_size) {
        object["workgroup_size"].push_back(extent.size);
        object["workgroup_size_ids"].push_back(extent.spec_id ? Json(*extent.spec_id) : Json());
      }
    }
    object["capabilities"] = reflection_.capabilities;
    object["extensions"] = reflection_.extensions;
    return object;
  }

  Json ResourceToJson(const spirv::Resource& resource) const {
    Json object{
        {"name", resource.name}, {"kind", ToString(resource.kind)}, {"access", AccessOf(resource)}};
    PutIfPresent(object, "set", resource.set);
    PutIfPresent(object, "binding", resource.binding);
    if (resource.heap) PutHeapPlace(resource, object);
    for (const spirv::ArrayDimension& dimension : resource.dimensions) {
      Json item{{"length", dimension.length ? FormulaToJson(*dimension.length) : Json()}};
      if (resource.heap) item["stride"] = FormulaToJson(dimension.stride);
      object["dimensions"].push_back(std::move(item));
    }
    PutIfTrue(object, "unreached", !resource.is_reached);
    PutIfTrue(object, "atomic", resource.is_atomic);
    PutIfTrue(object, resource.kind == spirv::ResourceKind::kSampler ? "comparison" : "depth",
              resource.is_compared);
    PutIfPresent(object, "input_attachment_index", resource.input_attachment_index);
    PutIfPresent(object, "bank", resource.bank);
    PutIfPresent(object, "member_offset", resource.member_offset);
    if (!resource.format.empty()) object["format"] = resource.format;

    if (resource.data) {
      PutContents(*resource.data, object);
    } else if (resource.is_buffer()) {
      object.update({{"type", nullptr}, {"size", 0}, {"size_no_padding", 0}});
    } else {
      object["type"] = resource.type;
    }
    return object;
  }

  void PutHeapPlace(const spirv::Resource& resource, Json& object) const {
    const spirv::HeapPlace& place = *resource.heap;
    object["heap"] = place.is_sampler_heap ? "sampler" : "resource";
    if (const auto& heaps = reflection_.emulated_heaps) {
      const auto [binding, descriptor] =
          EmulatedPlaceOf(heaps->options.form, resource.kind, place.is_sampler_heap);
      object["emulated"] = {{"binding", binding}, {"type", ToString(descriptor)}};
    }
    PutFormula(object, "offset", place.offset);
    if (!resource.dimensions.empty()) PutFormula(object, "stride", resource.dimensions[0].stride);
    if (place.view_offset != Formula{}) PutFormula(object, "heap_offset", place.view_offset);
    const Json& sources = SourcesOf(place.view_offset);
    if (!sources.empty()) object["heap_offset_sources"] = sources;
  }

  const Json& SourcesOf(Formula view_offset) const {
    const auto [entry, is_new] = sources_.try_emplace(view_offset);
    if (!is_new) return entry->second;
    for (const spirv::FormulaSymbol* symbol : formulas_.SymbolsOf(view_offset)) {
      if (symbol->kind != spirv::FormulaSymbol::Kind::kRunTime) continue;
      entry->second.push_back({{"name", symbol->name}, {"in", symbol->source}});
    }
    return entry->second;
  }

  // Adds KEY_by_default where only specialization constants keep it from being a number.
  void PutFormula(Json& object, const std::string& key, Formula formula) const {
    object[key] = FormulaToJson(formula);
    if (formulas_.AsConstant(formula)) return;
    PutIfPresent(object, (key + "_by_default").c_str(), formulas_.EvaluateByDefault(formula));
  }

  Json FormulaToJson(Formula formula) const {
    const std::optional<uint32_t> number = formulas_.AsConstant(formula);
    return number ? Json(*number) : Json(reflection_.TextOf(formula));
  }

  const spirv::Reflection& reflection_;
  const spirv::Formulas& formulas_;
  mutable std::map<Formula, Json> sources_;  // The members of a block share them.
};

}  // namespace

std::string ReflectionAsJson(const spirv::Reflection& reflection) {
  constexpr bool kEnsureAscii = true;
  return JsonWriter(reflection).Write().dump(2, ' ', kEnsureAscii, Json::error_handler_t::replace) +
         '\n';
}

}  // namespace glslang_ext
