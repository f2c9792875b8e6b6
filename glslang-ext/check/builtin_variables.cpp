#include <algorithm>
#include <spirv/unified1/spirv.hpp>

#include "glslang-ext/builtins/variables.h"
#include "glslang-ext/check/declarations.h"
#include "glslang-ext/check/expressions.h"

namespace glslang_ext {
namespace {

using enum Qualifier;

constexpr uint32_t kMaxDistances = 8;

struct BuiltinBlock {
  std::string_view name;
  std::string_view instance;  // Empty if its members are global names.
  Qualifier direction;
  BuiltinHome home;
  StageSet stages;
};

constexpr BuiltinBlock kBlocks[] = {
    {"gl_PerVertex", "", kOut, BuiltinHome::kPerVertex,
     kVertexStage | kEvaluationStage | kGeometryStage},
    {"gl_PerVertex", "gl_in", kIn, BuiltinHome::kPerVertex, kTessellationStages | kGeometryStage},
    {"gl_PerVertex", "gl_out", kOut, BuiltinHome::kPerVertex, kControlStage},
    {"gl_MeshPerVertexEXT", "gl_MeshVerticesEXT", kOut, BuiltinHome::kPerVertex, kMeshStage},
    {"gl_MeshPerPrimitiveEXT", "gl_MeshPrimitivesEXT", kOut, BuiltinHome::kPerPrimitive,
     kMeshStage},
};

const Type* TypeOf(Checker& c, BuiltinType type) {
  const Type* element = c.types.Basic(type.scalar, type.rows, type.columns);
  if (type.length == 0) return element;
  return type.length == BuiltinType::kUnsized ? c.types.NewUnsizedArray(element)
                                              : c.types.Array(element, {type.length});
}

// A redeclaration keeps the type, but may give an unsized array its size.
bool CheckRedeclaredType(Checker& c, const Type* original, const Declarator& declarator) {
  const Type* type = declarator.type;
  if (type == original ||
      (original->IsArray() && type->IsArray() && type->element == original->element &&
       (type->IsUnsizedArray() ||
        (original->IsUnsizedArray() && type->length.value >= original->length.value)))) {
    return true;
  }
  return !type->IsError() &&
         c.Error(declarator.span, "bad-redeclaration",
                 "`{}` is `{}`, and cannot be redeclared as `{}`", declarator.name, original, type);
}

// A redeclaration may name a member of an extension that is not enabled, which is then left out.
std::vector<Member> MembersOf(Checker& c, const BuiltinBlock& block, bool is_redeclared) {
  std::vector<Member> members;
  for (const BuiltinVariable& row : BuiltinVariables()) {
    if (row.home != block.home ||
        !(c.Has(row.availability) || (is_redeclared && !row.availability.extensions.empty())))
      continue;
    members.push_back({c.names.Intern(row.name), TypeOf(c, row.type), {}, {.set = {kHighp}}, &row});
    if (block.home == BuiltinHome::kPerPrimitive) members.back().qualifiers.set.Add(kPerPrimitive);
  }
  return members;
}

Variable* DeclareBlockOf(Checker& c, const BuiltinBlock& block, const std::vector<Member>& members,
                         const Type* dimensions, Span span) {
  const auto* qualifiers = c.arena.New<Qualifiers>(Qualifiers{.set = {block.direction}});
  const Type* type =
      c.types.NewStruct(c.names.Intern(block.name), c.arena.Copy(members), qualifiers);
  Variable* variable =
      c.NewVariable(block.instance.empty() ? Name() : c.names.Intern(block.instance),
                    c.types.WithInnermost(dimensions, type), span,
                    block.direction == kIn ? Storage::kInput : Storage::kOutput);
  c.globals.push_back(variable);
  SettleArrayedSize(c, *variable);
  if (variable->name)
    c.symbols.DeclareOutermost(variable->name, {.span = span, .variable = variable});
  for (uint32_t i = 0; i < members.size() && !variable->name; ++i)
    c.symbols.DeclareOutermost(members[i].name, {Symbol::kBlockMember, span, variable, i});
  return variable;
}

bool IsDeclared(const Checker& c, const BuiltinBlock& block) {
  return std::any_of(c.globals.begin(), c.globals.end(), [&](const Variable* variable) {
    return variable->type->Innermost()->name.text() == block.name &&
           variable->name.text() == block.instance;
  });
}

Variable* NewLooseVariable(Checker& c, const BuiltinVariable& row, Name name, Span span,
                           Storage storage) {
  Variable* variable =
      c.globals.emplace_back(c.NewVariable(name, TypeOf(c, row.type), span, storage));
  variable->qualifiers.set.Add(kHighp);
  if (row.built_in == kPlainOutput) {
    variable->qualifiers.Set(kLocation, 0);
    if (!CheckStageVariable(c, *variable)) variable->type = c.types.Error();
    return variable;
  }
  variable->builtin = &row;
  if (row.built_in == spv::BuiltInTessLevelOuter || row.built_in == spv::BuiltInTessLevelInner)
    variable->qualifiers.set.Add(kPatch);
  SettleArrayedSize(c, *variable);
  return variable;
}

// Two names of one built-in, such as gl_HitTEXT and gl_RayTmaxEXT, share their variable.
Variable* LooseVariable(Checker& c, const BuiltinVariable& row, Name name, Span span) {
  const Storage storage = row.home == BuiltinHome::kInput ? Storage::kInput : Storage::kOutput;
  const auto same = std::find_if(c.globals.begin(), c.globals.end(), [&](const Variable* other) {
    return other->builtin != nullptr && other->builtin->built_in == row.built_in &&
           other->storage == storage;
  });
  return same != c.globals.end() ? *same : NewLooseVariable(c, row, name, span, storage);
}

const Expr* MakeWideBallotMask(Checker& c, const BuiltinVariable& row, Name name, Span span) {
  if (!c.Require(span, row.availability, row.name)) return c.Failed();
  const Expr* words = MakeField(c, MakeVariableUse(c, LooseVariable(c, row, name, span), span),
                                c.names.Intern("xy"), span);
  c.overloads.clear();
  AddOverloads(FindBuiltinFunction(c.names.Intern("packUint2x32"))[0], {&words->type, 1}, kSingles,
               c.types, c.overloads);
  // Not by MakeBuiltinCall, as the shader need not have that function.
  Expr* mask = NewExpr(c, ExprKind::kBuiltinCall, c.overloads[0].result, span, {words});
  mask->builtin = c.arena.New<Signature>(c.overloads[0]);
  return mask;
}

QualifierSet AllowedOnRedeclared(const Checker& c, const Variable& variable) {
  QualifierSet allowed =
      AllowedOnInterface(c, variable.storage) - QualifierSet{kLocation, kComponent, kIndex};
  if (variable.builtin == nullptr) return allowed;
  if (variable.builtin->built_in == spv::BuiltInFragCoord) allowed.Add(kOriginUpperLeft);
  return variable.builtin->built_in == spv::BuiltInFragDepth ? allowed | kDepthLayouts : allowed;
}

}  // namespace

std::vector<std::string_view> BuiltinNames(Checker& c) {
  std::vector<std::string_view> names;
  for (const std::span rows : {BuiltinVariables(), WideBallotMasks()}) {
    for (const BuiltinVariable& row : rows) {
      if (row.home <= BuiltinHome::kOutput && c.Has(row.availability)) names.push_back(row.name);
    }
  }
  for (const BuiltinBlock& block : kBlocks) {
    if (!c.InStage(block.stages)) continue;
    if (!block.instance.empty()) {
      names.push_back(block.instance);
      continue;
    }
    for (const Member& member : MembersOf(c, block, false)) names.push_back(member.name.text());
  }
  for (const BuiltinConstant& constant : BuiltinConstants()) {
    if (c.Has(constant.availability)) names.push_back(constant.name);
  }
  if (c.InStage(kWorkgroupStages)) names.emplace_back("gl_WorkGroupSize");
  if (c.Has(kRayPipelines.In(kObjectStages)))
    names.insert(names.end(), {"gl_ObjectToWorld3x4EXT", "gl_WorldToObject3x4EXT"});
  return names;
}

std::vector<std::string_view> BuiltinBlockNames(const Checker& c, Qualifier direction) {
  std::vector<std::string_view> names;
  for (const BuiltinBlock& block : kBlocks) {
    if (block.direction == direction && c.InStage(block.stages)) names.push_back(block.name);
  }
  return names;
}

const Expr* MakeBuiltinValue(Checker& c, Name name, Span span) {
  const std::string_view text = name.text();
  if (text == "gl_WorkGroupSize") {
    if (c.InStage(kWorkgroupStages) && !c.program.input_layout.HasAny(kLocalSizes)) {
      return c.Error(span, "size-after-use",
                     "`gl_WorkGroupSize` needs a `layout(local_size_x = ...) in;` before it");
    }
    return c.Require(span, kAlways.In(kWorkgroupStages), text)
               ? MakeVariableUse(c, WorkgroupSize(c, span), span)
               : c.Failed();
  }
  if (text == "gl_ObjectToWorld3x4EXT" || text == "gl_WorldToObject3x4EXT") {
    const Expr* matrix =
        MakeName(c, c.names.Intern(std::string(text.substr(0, text.find('3'))) + "EXT"), span);
    if (matrix->IsError()) return matrix;
    c.overloads.clear();
    AddOverloads(FindBuiltinFunction(c.names.Intern("transpose"))[0], {&matrix->type, 1}, kSingles,
                 c.types, c.overloads);
    return MakeBuiltinCall(c, c.overloads[0], {&matrix, 1}, span);
  }
  if (const BuiltinVariable* mask = FindWideBallotMask(text))
    return MakeWideBallotMask(c, *mask, name, span);
  const BuiltinConstant* constant = FindBuiltinConstant(text);
  if (constant == nullptr) return nullptr;
  if (!c.Require(span, constant->availability, text)) return c.Failed();
  c.program.uses_micromap_flag |=
      constant->availability.extensions.Has(Extension::kOpacityMicromap);
  const std::span values = c.arena.NewArray<Value>(constant->type.rows);
  for (size_t i = 0; i < values.size(); ++i) {
    const std::string limit =
        std::string(text.substr(3)).append(values.size() > 1 ? 1 : 0, "XYZ"[i]);
    values[i] = Value::Integer(constant->type.scalar, c.Limit(limit, constant->values[i]));
  }
  return MakeConstant(c, TypeOf(c, constant->type), span, values.data());
}

const Symbol* DeclareBuiltinVariable(Checker& c, Name name, Span span) {
  const BuiltinVariable* found = nullptr;
  for (const BuiltinVariable& row : BuiltinVariables()) {
    if (row.name == name.text() && (found == nullptr || c.InStage(row.availability.stages)))
      found = &row;
  }
  if (found != nullptr &&
      (c.FactsOf(name).is_reported || !c.Require(span, found->availability, name.text()))) {
    c.FactsOf(name).is_reported = true;
    return nullptr;
  }
  if (found != nullptr && found->home <= BuiltinHome::kOutput)
    c.symbols.DeclareOutermost(name,
                               {.span = span, .variable = LooseVariable(c, *found, name, span)});
  for (const BuiltinBlock& block : kBlocks) {
    const bool is_named = block.instance.empty() ? found != nullptr && found->home == block.home
                                                 : block.instance == name.text();
    if (!is_named || !c.InStage(block.stages) || IsDeclared(c, block)) continue;
    const std::vector<Member> members = MembersOf(c, block, false);
    if (!members.empty())
      DeclareBlockOf(
          c, block, members,
          block.instance.empty() ? c.types.Void() : c.types.NewUnsizedArray(c.types.Void()), span);
  }
  return c.symbols.Find(name);
}

bool RedeclaresBuiltin(const Checker& c, Name name, const Qualifiers& written) {
  if (!c.extensions.Has(Extension::kSpirvIntrinsics)) return true;
  if (IsDecoratedAsBuiltin(written) || SpirvStorageOf(written) != nullptr) return false;
  const auto is_block = [&](const BuiltinBlock& row) {
    return row.name == name.text() || row.instance == name.text();
  };
  const auto is_variable = [&](const BuiltinVariable& row) {
    return row.name == name.text() && c.Has(row.availability);
  };
  return std::any_of(std::begin(kBlocks), std::end(kBlocks), is_block) ||
         std::any_of(BuiltinVariables().begin(), BuiltinVariables().end(), is_variable);
}

void RedeclareBuiltinVariable(Checker& c, const WrittenQualifiers& written,
                              const Declarator& declarator) {
  const Symbol* symbol = c.symbols.Find(declarator.name);
  if (symbol == nullptr) symbol = DeclareBuiltinVariable(c, declarator.name, declarator.span);
  if (symbol == nullptr) {
    if (!std::exchange(c.FactsOf(declarator.name).is_reported, true))
      CheckUserName(c, declarator.name, declarator.span);
    return;
  }
  Variable& variable = *symbol->variable;
  if (variable.type->IsError()) return;
  if (!written.HasAny(kStorageQualifiers)) {
    StorageOf(c, written);  // For its error.
    return;
  }
  Member* member =
      symbol->kind == Symbol::kBlockMember ? &variable.type->members[symbol->member] : nullptr;
  const Type*& type = member != nullptr ? member->type : variable.type;
  if (!CheckQualifiers(c, written, AllowedOnRedeclared(c, variable),
                       std::string("`").append(declarator.name.text()) + '`') ||
      !CheckRedeclaredType(c, type, declarator)) {
    return;
  }
  if (type->IsUnsizedArray() && !declarator.type->IsUnsizedArray()) {
    type->length = declarator.type->length;
    type = declarator.type;
  }
  Qualifiers& qualifiers = member != nullptr ? member->qualifiers : variable.qualifiers;
  const QualifierSet kept = qualifiers.set;
  qualifiers = written;
  qualifiers.set |= kept;
  if (SettleArrayedSize(c, variable) && written.HasAny(kTransformFeedback))
    CaptureFeedback(c, variable);
}

void RedeclareBuiltinBlock(Checker& c, const WrittenBlock& written) {
  const auto* const block =
      std::find_if(std::begin(kBlocks), std::end(kBlocks), [&](const BuiltinBlock& row) {
        return row.name == written.name.text() && written.qualifiers.Has(row.direction) &&
               c.InStage(row.stages);
      });
  if (block == std::end(kBlocks) || block->instance != written.instance.name.text() ||
      block->instance.empty() == written.instance.type->IsArray() ||
      written.instance.type->depth > 1) {
    c.Error(written.span, "bad-redeclaration", "this stage has no built-in block `{}` of this form",
            written.name);
    return;
  }
  if (IsDeclared(c, *block)) {
    c.Error(written.span, "bad-redeclaration",
            "`{}` can be redeclared only once, before its first use", written.name);
    return;
  }
  const QualifierSet allowed =
      AllowedOnInterface(c, block->direction == kIn ? Storage::kInput : Storage::kOutput) -
      QualifierSet{kLocation, kComponent, kPatch};
  if (!CheckQualifiers(c, written.qualifiers, allowed, "a built-in block")) return;
  // The members keep their built-in order, whatever order they are written in.
  std::vector<Member> members = MembersOf(c, *block, true);
  for (const WrittenMember& member : written.members) {
    const auto original = std::find_if(members.begin(), members.end(), [&](const Member& m) {
      return m.name == member.declarator.name;
    });
    if (original == members.end()) {
      c.Error(member.declarator.span, "bad-redeclaration", "`{}` has no member `{}`", written.name,
              member.declarator.name);
    } else if (original->span.begin != 0) {
      c.Error(member.declarator.span, "redeclaration", "there is a member `{}` already",
              member.declarator.name);
    } else if (CheckQualifiers(c, member.qualifiers, allowed, "a built-in member") &&
               CheckRedeclaredType(c, original->type, member.declarator)) {
      const QualifierSet kept =
          original->qualifiers.set | (written.qualifiers.set & QualifierSet{kInvariant, kPrecise});
      *original = {original->name, member.declarator.type, member.declarator.span,
                   member.qualifiers, original->builtin};
      original->qualifiers.set |= kept;
    }
  }
  std::erase_if(members, [&](const Member& member) {
    return member.span.begin == 0 || !c.Has(member.builtin->availability);
  });
  if (members.empty()) return;
  Variable* variable = DeclareBlockOf(c, *block, members, written.instance.type, written.span);
  variable->qualifiers = written.qualifiers;
  variable->qualifiers.Inherit(c.output_defaults,
                               block->direction == kOut ? QualifierSet{kStream} : QualifierSet{});
  CaptureFeedback(c, *variable);
}

bool IsPerSample(const BuiltinVariable& builtin) {
  return builtin.built_in == spv::BuiltInSampleId || builtin.built_in == spv::BuiltInSamplePosition;
}

void CheckBuiltinUses(Checker& c) {
  const Qualifiers& out = c.program.output_layout;
  for (const Variable* variable : c.globals) {
    const auto check = [&](const BuiltinVariable* row, const Type* type) {
      if (row == nullptr) return;
      const uint32_t which = row->built_in;
      if (which == spv::BuiltInClipDistance || which == spv::BuiltInCullDistance)
        c.WithinLimit(
            variable->span, type->length.value,
            c.Limit(which == spv::BuiltInClipDistance ? "MaxClipDistances" : "MaxCullDistances",
                    kMaxDistances),
            row->name);
      if (which == spv::BuiltInSampleMask)
        c.WithinLimit(variable->span, type->length.value, 1, row->name);
      if ((which == spv::BuiltInPrimitivePointIndicesEXT && !out.Has(kPoints)) ||
          (which == spv::BuiltInPrimitiveLineIndicesEXT && !out.Has(kLines)) ||
          (which == spv::BuiltInPrimitiveTriangleIndicesEXT && !out.Has(kTriangles))) {
        c.Error(variable->span, "wrong-primitive",
                "`{}` does not suit this shader's output primitive", row->name);
      }
    };
    check(variable->builtin, variable->type);
    for (const Member& member : variable->type->Innermost()->members)
      check(member.builtin, member.type);
  }
}

}  // namespace glslang_ext
