#include "SPIRV/emit/emitter.h"
#include "SPIRV/emit/spirv_intrinsics.h"

namespace glslang_ext::spirv {
namespace {

constexpr size_t kMaxInstanceArguments = 1 << 20;

enum class Convention : uint8_t {
  kValue,
  kPointer,  // To a copy, which the caller fills and reads back.
  kHandle,   // An image, sampler or acceleration structure, or a pointer to a bound one.
  kPath,
};

Convention ConventionOf(const Variable& parameter) {
  const Type* type = parameter.type;
  if (parameter.Has(Qualifier::kByReference)) return Convention::kPath;
  if (!type->Contains(kOpaques))
    return parameter.qualifiers.HasAny({Qualifier::kOut, Qualifier::kInOut}) ? Convention::kPointer
                                                                             : Convention::kValue;
  return type->IsAggregate() || !type->Contains(kDescriptors) || parameter.needs_address
             ? Convention::kPath
             : Convention::kHandle;
}

// A pointer is what drivers and layers are used to, but SPIR-V cannot pass one into a heap.
bool IsPassedByPointer(const Place& handle) { return !handle.is_value && !handle.is_in_heap; }

const Type* CopyTypeOf(Emitter& e, const Type* type) {
  if (!type->Contains(kOpaques)) return type;
  if (!type->IsAggregate()) return e.types.Uint();
  if (type->IsArray()) return e.types.Array(CopyTypeOf(e, type->element), type->length);
  if (const auto known = e.copy_types.find(type); known != e.copy_types.end()) return known->second;
  const std::span members = e.arena.Copy(type->members);
  for (Member& member : members) member.type = CopyTypeOf(e, member.type);
  return e.copy_types[type] = e.types.NewStruct(type->name, members);
}

// `type` is what both stand for; `from` may be the original or another copy.
void CopyPlainParts(Emitter& e, const Type* type, const Place& to, const Place& from) {
  if (!type->Contains(kOpaques)) return Store(e, to, Load(e, from));
  if (type->IsArray()) {
    return EmitForEachElement(e, type, [&](Id index) {
      const Place source = SelectElement(e, from, index);
      CopyPlainParts(e, type->element, SelectElement(e, to, index), source);
    });
  }
  for (uint32_t i = 0; i < type->PartCount(); ++i) {
    // To select a descriptor of an emulated heap is to declare its array.
    if (type->Part(i)->Contains(kOpaques) && !type->Part(i)->Innermost()->IsStruct()) continue;
    const Place source = SelectPart(e, from, i);
    CopyPlainParts(e, type->Part(i), SelectPart(e, to, i), source);
  }
}

// SPIR-V can pass a pointer only to a whole variable, and not in every storage class. So the callee
// names a global itself, and gets a pointer to a local in the place of a copy.
Path ReferTo(Emitter& e, const Variable& parameter, const Expr* argument) {
  e.intrinsics = Intrinsics::kAny;  // Two parameters may now be one variable.
  const Expr* root = RootOf(argument);
  if (root->kind != ExprKind::kVariable || root->values != nullptr) {
    const Place temporary = NewTemporary(e, argument->type);
    Store(e, temporary, EmitValue(e, argument));
    return {.root = &parameter, .copy = temporary};
  }
  Path path = EmitPath(e, argument);
  if (path.copy.type == nullptr && StorageClassOf(e, *path.root) == spv::StorageClassFunction &&
      !path.root->IsInHeap())
    path.copy = PlaceOf(e, *path.root);
  return path;
}

// Appends the operands that the callee needs to follow the path.
Path PassPath(Emitter& e, const Variable& parameter, const Expr* argument, WordList& operands) {
  const bool is_reference = parameter.Has(Qualifier::kByReference);
  Path path = is_reference ? ReferTo(e, parameter, argument) : EmitPath(e, argument);
  for (const Path::Step& step : path.steps) {
    if (step.index != 0) operands.push_back(step.index);
  }
  if (is_reference) {
    if (path.copy.type != nullptr) operands.push_back(path.copy.base);
    return path;
  }
  Place copy;
  // A ray query's struct is a variable, which the callee could change behind the parameter.
  const bool may_differ = parameter.is_written || path.copy.type != nullptr ||
                          parameter.type->Contains(Bit(TypeKind::kRayQuery));
  if (may_differ && parameter.type->Innermost()->IsStruct()) {
    copy = NewTemporary(e, CopyTypeOf(e, parameter.type));
    CopyPlainParts(e, parameter.type, copy, PlainPlaceOf(e, path));
    operands.push_back(copy.base);
  }
  path.copy = copy;
  path.copied_steps = path.steps.size();
  return path;
}

Id InstanceId(Emitter& e, Instance instance) {
  std::vector<uint32_t> key = {instance.function->index};
  for (const Instance::Argument& argument : instance.arguments) {
    const Path& path = argument.path;
    key.insert(
        key.end(),
        {argument.format, argument.is_pointer, path.is_nonuniform, path.copy.type != nullptr,
         path.root != nullptr ? path.root->index + 1 : 0, static_cast<uint32_t>(path.steps.size()),
         static_cast<uint32_t>(path.copied_steps)});
    for (const Path::Step& step : path.steps)
      key.push_back(step.index != 0 ? UINT32_MAX : step.member);
  }
  Id& id = e.instance_ids[key];
  if (id == 0) {
    // Each opaque parameter can multiply the number of instances.
    e.instance_arguments += instance.arguments.size();
    if (e.instance_arguments > kMaxInstanceArguments) {
      throw ModuleTooLarge{
          "the number of opaque parameters, over every form in which functions are called,",
          kMaxInstanceArguments};
    }
    id = instance.id = e.builder.NewId();
    e.instances.push_back(std::move(instance));
  }
  return id;
}

WordList ParameterTypes(Emitter& e, const Instance& instance) {
  WordList types;
  auto opaque = instance.arguments.begin();
  for (const Variable* parameter : instance.function->parameters) {
    switch (ConventionOf(*parameter)) {
      case Convention::kValue: types.push_back(TypeId(e, parameter->type)); break;
      case Convention::kPointer:
        types.push_back(PointerId(e, spv::StorageClassFunction, TypeId(e, parameter->type)));
        break;
      case Convention::kHandle: {
        const Id handle = TypeId(e, parameter->type, {}, opaque->format);
        types.push_back(
            opaque++->is_pointer ? PointerId(e, spv::StorageClassUniformConstant, handle) : handle);
        break;
      }
      case Convention::kPath:
        for (const Path::Step& step : opaque->path.steps) {
          if (step.index != 0) types.push_back(BasicId(e, Scalar::kUint));
        }
        if (const Type* copy = opaque++->path.copy.type)
          types.push_back(PointerId(e, spv::StorageClassFunction, TypeId(e, copy)));
    }
  }
  return types;
}

void BindParameters(Emitter& e, Instance& instance, const WordList& ids) {
  auto id = ids.begin();
  auto opaque = instance.arguments.begin();
  uint32_t position = 0;
  for (const Variable* parameter : instance.function->parameters) {
    ++position;
    const Convention convention = ConventionOf(*parameter);
    Binding& binding = e.bindings[parameter->index];
    if (convention == Convention::kPath) {
      for (Path::Step& step : opaque->path.steps) {
        if (step.index != 0) step.index = *id++;
      }
      if (Place& copy = opaque->path.copy; copy.type != nullptr) {
        copy.base = *id++;
        DecorateAliasing(e, copy.base, copy.type, {}, false);
        if (const SpirvForm* forms = parameter->qualifiers.spirv)
          ApplySpirvForms(e, {copy.base}, forms);
      }
      binding = {.path = &opaque++->path};
      continue;
    }
    const Id own = *id++;
    binding = {
        .id = own, .owner = e.function_serial, .is_value = convention != Convention::kPointer};
    e.builder.SetName(own, parameter->name.text());
    if (const SpirvForm* forms = parameter->qualifiers.spirv) ApplySpirvForms(e, {own}, forms);
    DecoratePrecision(e, {own}, parameter->qualifiers.set);
    DecorateAliasing(e, own, parameter->type, parameter->qualifiers.set, binding.is_value);
    const bool is_described = e.debug && e.debug->has_variables();
    if (convention == Convention::kHandle) {
      binding.format = opaque->format;
      binding.is_value = !opaque->is_pointer;
      binding.is_nonuniform = opaque++->path.is_nonuniform;
      if (binding.is_value) continue;
      if (binding.is_nonuniform) MarkNonUniform(e, own);
      DecorateMemory(e, {own}, parameter->qualifiers.set);
    }
    if (binding.is_value && (parameter->is_written || parameter->needs_address || is_described)) {
      binding = {};
      Store(e, PlaceOf(e, *parameter), own);
    }
    if (is_described) e.debug->DescribeLocal(*parameter, binding.id, position);
  }
  CHECK(id == ids.end() && opaque == instance.arguments.end());
}

void EmitInstance(Emitter& e, Instance& instance) {
  const Function& function = *instance.function;
  CHECK(function.body != nullptr);
  const bool is_entry_point = &function == e.program.entry_point;
  // The body need never make or use such a value.
  RequireArithmetic(e, function.result);
  for (const Variable* parameter : function.parameters) {
    if (!parameter->type->Contains(kOpaques)) RequireArithmetic(e, parameter->type);
  }
  const Id result = TypeId(e, function.result);
  e.function = &function;
  ++e.function_serial;
  e.builder.SetName(instance.id, is_entry_point ? e.options.entry_point : function.name.text());
  DecoratePrecision(e, {instance.id}, function.result_qualifiers);
  if (function.result_forms != nullptr) ApplySpirvForms(e, {instance.id}, function.result_forms);
  const uint32_t control = function.wants_inlining     ? spv::FunctionControlInlineMask
                           : function.forbids_inlining ? spv::FunctionControlDontInlineMask
                                                       : spv::FunctionControlMaskNone;
  const WordList parameters =
      e.builder.BeginFunction(instance.id, result, ParameterTypes(e, instance), control);
  if (e.debug) e.debug->BeginFunction(function, instance.id);
  BindParameters(e, instance, parameters);
  if (is_entry_point) {
    for (const Variable* global : e.program.globals) {
      const Expr* initializer = global->initializer;
      if (initializer != nullptr && initializer->values == nullptr &&
          initializer->kind != ExprKind::kNull)
        EmitInitializer(e, *global);
    }
  }
  EmitStatements(e, function.body->body);
  if (e.debug) e.debug->MoveToEnd(function.body->span);
  if (e.builder.block() != 0)
    EmitReturn(e, function.result->Is(TypeKind::kVoid) ? 0 : e.Op(spv::OpUndef, result));
  e.builder.EndFunction();
}

}  // namespace

// GLSL 4.60, section 6.1.1: arguments are evaluated once, left to right, and copied in and out.
Id EmitCall(Emitter& e, const Expr* call) {
  const Function& function = *call->function;
  Instance instance{.function = &function};
  WordList operands = {0};
  std::vector<std::pair<size_t, Place>> handles;
  std::vector<std::pair<Argument, Place>> outputs;
  for (size_t i = 0; i < call->operands.size(); ++i) {
    const Variable& parameter = *function.parameters[i];
    const Expr* argument = call->operands[i];
    switch (ConventionOf(parameter)) {
      case Convention::kValue: operands.push_back(EmitValue(e, argument)); break;
      case Convention::kPointer: {
        const Place temporary = NewTemporary(e, parameter.type);
        const auto& [target, copy] = outputs.emplace_back(
            Argument{.expr = argument, .place = EmitPlace(e, argument)}, temporary);
        if (parameter.Has(Qualifier::kInOut)) Store(e, copy, Load(e, target.place));
        operands.push_back(copy.base);
        break;
      }
      case Convention::kHandle: {
        Place place = EmitPlace(e, argument);
        if (parameter.Has(Qualifier::kNonUniform)) place = AsNonUniform(e, place);
        handles.emplace_back(operands.size(), place);
        instance.arguments.push_back(
            {{.is_nonuniform = place.is_nonuniform}, place.format, IsPassedByPointer(place)});
        operands.push_back(0);
        break;
      }
      case Convention::kPath:
        instance.arguments.push_back({PassPath(e, parameter, argument, operands)});
    }
  }
  // A handle must be loaded in the block that uses it, and a later argument may branch.
  for (const auto& [position, place] : handles)
    operands[position] = IsPassedByPointer(place) ? PointerTo(e, place) : Load(e, place);
  operands[0] = InstanceId(e, std::move(instance));
  const Id result = e.Op(spv::OpFunctionCall, TypeId(e, function.result), operands);
  for (const auto& [target, copy] : outputs) StoreResult(e, target, {copy.type, Load(e, copy)});
  return result;
}

Id CallbackId(Emitter& e, const Function& function) {
  return InstanceId(e, {.function = &function});
}

Id EmitFunctions(Emitter& e) {
  const Id entry_point = InstanceId(e, {.function = e.program.entry_point});
  // Each body may add instances, which a deque takes without moving the others.
  size_t done = 0;
  while (done < e.instances.size()) EmitInstance(e, e.instances[done++]);
  return entry_point;
}

}  // namespace glslang_ext::spirv
