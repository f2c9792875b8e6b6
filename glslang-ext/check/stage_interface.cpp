#include <algorithm>

#include "glslang-ext/builtins/variables.h"
#include "glslang-ext/check/declarations.h"
#include "glslang-ext/check/limits.h"

namespace glslang_ext {
namespace {

using enum Qualifier;

// A block is per patch or per primitive if its members are.
bool IsMarked(const Variable& variable, Qualifier qualifier) {
  const Type* type = variable.type->Innermost();
  return variable.Has(qualifier) ||
         (type->block != nullptr && type->members[0].qualifiers.Has(qualifier));
}

// 0 while the layout that gives it is still to come.
uint32_t ArrayedLength(const Checker& c, const Variable& variable) {
  const Qualifiers& in = c.program.input_layout;
  const Qualifiers& out = c.program.output_layout;
  if (c.InStage(kFragmentStage)) return 3;
  if (c.InStage(kMeshStage))
    return out.Get(IsMarked(variable, kPerPrimitive) || variable.builtin != nullptr ? kMaxPrimitives
                                                                                    : kMaxVertices);
  if (variable.storage == Storage::kOutput) return out.Get(kVertices);
  if (!c.InStage(kGeometryStage)) return c.Limit("MaxPatchVertices", kMaxPatchVertices);
  return in.Has(kPoints)               ? 1
         : in.Has(kLines)              ? 2
         : in.Has(kTriangles)          ? 3
         : in.Has(kLinesAdjacency)     ? 4
         : in.Has(kTrianglesAdjacency) ? 6
                                       : 0;
}

const Type* PerVertexType(const Checker& c, const Variable& variable) {
  return IsArrayedInterface(c, variable) ? variable.type->element : variable.type;
}

uint64_t KeyOf(const Variable& variable, uint64_t location) {
  return uint64_t{static_cast<uint8_t>(variable.storage)} << 40 |
         uint64_t{variable.qualifiers.Get(kIndex)} << 32 | location;
}

// Takes the locations and components of `type`, from `location` on. GLSL 4.60, section 4.4.1.
bool Claim(Checker& c, const Variable& variable, const Type* type, uint32_t& location,
           uint32_t component, bool takes_whole_locations = false) {
  if (type->IsAggregate() || type->IsMatrix()) {
    // Only scalars, vectors and arrays of them can share a location.
    takes_whole_locations |= !type->IsArray();
    for (uint32_t i = 0; i < type->PartCount(); ++i) {
      if (!Claim(c, variable, type->Part(i), location, component, takes_whole_locations))
        return false;
    }
    return true;
  }
  const bool is_attachment = variable.storage == Storage::kOutput && c.InStage(kFragmentStage);
  const uint32_t last =
      is_attachment ? c.Limit("MaxDrawBuffers", kMaxDrawBuffers) - 1 : kMaxLocations;
  const bool is_wide = WidthOf(type->scalar) == 64;
  for (uint32_t mask = ((1U << type->rows * (is_wide ? 2 : 1)) - 1) << component; mask != 0;
       mask >>= 4, ++location) {
    if (!c.WithinLimit(variable.span, location, last, "this location")) return false;
    if (takes_whole_locations) mask |= 15;
    InterfaceClaims::Slot& slot = c.claims.locations[KeyOf(variable, location)];
    if ((slot.components & mask) != 0 || (slot.components != 0 && slot.scalar != type->scalar)) {
      return c.Error(variable.span, "location-overlap", "`{}` and `{}` overlap at location {}",
                     variable.ShownName(), slot.owner->ShownName(), location);
    }
    slot = {static_cast<uint8_t>(slot.components | (mask & 15)), &variable, type->scalar};
  }
  return true;
}

// Any decoration may be one that makes it a kind of built-in.
bool MayGoWithoutLocation(const Variable& variable) {
  const Type* type = variable.type->Innermost();
  return variable.qualifiers.spirv != nullptr ||
         (type->block != nullptr && IsDecoratedAsBuiltin(type->members[0].qualifiers));
}

bool ClaimLocations(Checker& c, Variable& variable) {
  const Type* type = PerVertexType(c, variable);
  const std::span members =
      type->Innermost()->block != nullptr ? type->Innermost()->members : std::span<Member>();
  const size_t located = std::count_if(members.begin(), members.end(), [](const Member& member) {
    return member.qualifiers.Has(kLocation);
  });
  uint32_t location = variable.qualifiers.Get(kLocation);
  if (!variable.Has(kLocation) && (members.empty() || located < members.size())) {
    return (located == 0 && (c.options.auto_map_locations || MayGoWithoutLocation(variable))) ||
           c.Error(variable.span, "missing-location",
                   "`{}` needs `layout(location = ...)`, or the flag `--auto-map-locations`",
                   variable.ShownName());
  }
  if (located == 0) return Claim(c, variable, type, location, variable.qualifiers.Get(kComponent));
  if (type->IsArray())
    return c.Error(variable.span, "member-location-in-array",
                   "the members of the array `{}` cannot have locations", variable.name);
  // SPIR-V has a location on the block or on every member.
  variable.qualifiers.set = variable.qualifiers.set - QualifierSet{kLocation};
  for (Member& member : members) {
    if (member.qualifiers.Has(kLocation)) location = member.qualifiers.Get(kLocation);
    member.qualifiers.Set(kLocation, location);
    if (!Claim(c, variable, member.type, location, member.qualifiers.Get(kComponent))) return false;
  }
  return true;
}

bool ClaimInterface(Checker& c, Variable& variable) {
  return ClaimLocations(c, variable) && CaptureFeedback(c, variable);
}

// How much it takes is known only at the end of the shader.
bool IsSizedByUse(Checker& c, Variable& variable) {
  if (!PerVertexType(c, variable)->Contains(kUnsizedArrays)) return false;
  if (c.program.uses_transform_feedback)
    variable.qualifiers.Inherit(c.output_defaults, {kXfbBuffer});
  c.claims.deferred.push_back(&variable);
  return true;
}

bool CheckComponent(Checker& c, const Qualifiers& qualifiers, const Declarator& declarator) {
  if (!qualifiers.Has(kComponent)) return true;
  const Type* type = declarator.type->Innermost();
  const uint32_t component = qualifiers.Get(kComponent);
  const uint32_t width = WidthOf(type->scalar) == 64 ? 2 : 1;
  if (qualifiers.Has(kLocation) && type->IsScalarOrVector() && component % width == 0 &&
      component + type->rows * width <= 4)
    return true;
  return c.Error(
      declarator.span, "bad-component",
      "`component = {}` needs a `location`, and a scalar or vector that fits there; `{}` is `{}`",
      component, declarator.name, type);
}

}  // namespace

QualifierSet AllowedOnInterface(const Checker& c, Storage storage) {
  const bool is_input = storage == Storage::kInput;
  QualifierSet allowed =
      kPrecisions | QualifierSet{is_input ? kIn : kOut, kLocation, kComponent, kPrecise};
  if (!c.InStage(is_input ? kVertexStage : kFragmentStage))
    allowed |= {kSmooth, kFlat, kNoPerspective, kCentroid, kSample};
  if (!is_input || (c.IsEnabled(kDeprecated) && !c.InStage(kVertexStage))) allowed.Add(kInvariant);
  if (c.InStage(is_input ? kEvaluationStage : kControlStage)) allowed.Add(kPatch);
  if (c.InStage(is_input ? kFragmentStage : kMeshStage)) allowed.Add(kPerPrimitive);
  if (c.InStage(kFragmentStage)) allowed.Add(is_input ? kPerVertex : kIndex);
  if (is_input) return allowed | QualifierSet{kNonUniform};
  if (c.InStage(kGeometryStage)) allowed.Add(kStream);
  return c.InStage(kVertexPipelineStages) ? allowed | kTransformFeedback : allowed;
}

// GLSL 4.60, sections 4.3.4 and 4.3.6.
bool CheckInterfaceType(Checker& c, Storage storage, const Qualifiers& qualifiers,
                        const Declarator& declarator) {
  const Type* type = declarator.type;
  if (IsDecoratedAsBuiltin(qualifiers) && !type->Contains(kOpaques)) return true;
  Contents forbidden = kBools | kScalarsOfWidth<8> | kOpaques | kWithoutLayout | kEncodedFloats |
                       kLongVectorBit | Bit(TypeKind::kReference);
  if (storage == Storage::kInput && c.InStage(kVertexStage))
    forbidden |= Bit(TypeKind::kStruct) | (c.IsEs() ? Bit(TypeKind::kArray) : 0);
  if (storage == Storage::kOutput && c.InStage(kFragmentStage))
    forbidden |= Bit(TypeKind::kStruct) | Bit(TypeKind::kMatrix) | kScalarsOfWidth<64>;
  if (type->Contains(forbidden)) {
    return c.Error(declarator.span, "type-not-allowed",
                   "`{}` is `{}`, which an {} of the {} stage cannot be", declarator.name, type,
                   storage == Storage::kInput ? "input" : "output", c.program.stage);
  }
  if (storage == Storage::kInput && c.InStage(kFragmentStage) &&
      type->Contains(kIntegers | kDoubles) && !qualifiers.HasAny({kFlat, kPerVertex})) {
    return c.Error(declarator.span, "must-be-flat",
                   "`{}` is `{}`, which cannot be interpolated: declare it `flat`", declarator.name,
                   type);
  }
  if (qualifiers.Has(kPerVertex) && qualifiers.HasAny(kAuxiliaries)) {
    return c.Error(declarator.span, "conflicting-qualifiers", "`{}` cannot be combined with `{}`",
                   kPerVertex, (qualifiers.set & kAuxiliaries).First());
  }
  if (qualifiers.Has(kIndex) && (qualifiers.Get(kIndex) > 1 || !qualifiers.Has(kLocation))) {
    return c.Error(declarator.span, "bad-index",
                   "the `index` of `{}` must be 0 or 1, and come with a `location`",
                   declarator.name);
  }
  return CheckComponent(c, qualifiers, declarator);
}

bool IsArrayedInterface(const Checker& c, const Variable& variable) {
  if (variable.builtin != nullptr)
    return variable.storage == Storage::kOutput && c.InStage(kMeshStage);
  if (IsMarked(variable, kPatch) || IsDecoratedAsBuiltin(variable.qualifiers)) return false;
  if (variable.storage == Storage::kOutput) return c.InStage(kControlStage | kMeshStage);
  return variable.storage == Storage::kInput &&
         (c.InStage(kTessellationStages | kGeometryStage) || IsMarked(variable, kPerVertex));
}

bool SettleArrayedSize(Checker& c, Variable& variable) {
  if (!variable.type->IsArray() || !IsArrayedInterface(c, variable)) return true;
  variable.is_arrayed = true;
  const uint32_t length = ArrayedLength(c, variable);
  const Type* type = variable.type;
  if (length == 0) return true;
  const bool may_be_shorter = type->IsUnsizedArray() || c.InStage(kFragmentStage);
  if (may_be_shorter ? type->length.value > length : type->length.value != length) {
    c.Error(variable.span, "interface-size-mismatch",
            "in this stage `{}` has {} elements, but it is declared or indexed for {}",
            variable.name, length, type->length.value);
    variable.type = c.types.Error();
    return false;
  }
  if (type->IsUnsizedArray()) {
    type->length = {length};
    variable.type = c.types.Array(type->element, type->length);
  }
  return true;
}

bool CheckStageVariable(Checker& c, Variable& variable) {
  const bool is_arrayed = IsArrayedInterface(c, variable);
  if (is_arrayed && !variable.type->IsArray()) {
    return c.Error(variable.span, "interface-not-array", "in the {} stage, `{}` must be an array",
                   c.program.stage, variable.ShownName());
  }
  if (variable.storage == Storage::kOutput)
    variable.qualifiers.Inherit(c.output_defaults, {kStream});
  return CheckSizes(c, {variable.name, variable.span, variable.type}, is_arrayed || !c.IsEs()) &&
         SettleArrayedSize(c, variable) &&
         (IsSizedByUse(c, variable) || ClaimInterface(c, variable));
}

void ClaimDeferredInterface(Checker& c) {
  for (Variable* variable : c.claims.deferred) ClaimInterface(c, *variable);
}

// In the order of declaration, as glslang does, but never onto a location that is taken.
void MapLocations(Checker& c) {
  uint64_t next[2] = {};
  for (Variable* variable : c.globals) {
    if ((variable->storage != Storage::kInput && variable->storage != Storage::kOutput) ||
        variable->builtin != nullptr || variable->Has(kLocation) || MayGoWithoutLocation(*variable))
      continue;
    const Type* type = PerVertexType(c, *variable);
    const Type* block = type->Innermost();
    if (block->block != nullptr &&
        (block->members[0].builtin != nullptr || block->members[0].qualifiers.Has(kLocation)))
      continue;
    const uint64_t count = LocationCount(type);
    uint64_t& start = next[variable->storage == Storage::kInput ? 0 : 1];
    if (!c.WithinLimit(variable->span, start + count, kMaxLocations, "this location")) return;
    for (uint64_t location = start; location < start + count; ++location) {
      if (c.claims.locations.contains(KeyOf(*variable, location))) start = location + 1;
    }
    variable->qualifiers.Set(kLocation, start);
    variable->is_auto_mapped = true;
    start += count;
  }
}

}  // namespace glslang_ext
