#include "SPIRV/emit/debug_info.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include "SPIRV/emit/emitter.h"

namespace glslang_ext::spirv {
namespace {

// Keeps the header's long names out of the code below.
enum DebugWord : uint32_t {
  kInfoNone = NonSemanticShaderDebugInfo100DebugInfoNone,
  kCompilationUnit = NonSemanticShaderDebugInfo100DebugCompilationUnit,
  kTypeBasic = NonSemanticShaderDebugInfo100DebugTypeBasic,
  kTypePointer = NonSemanticShaderDebugInfo100DebugTypePointer,
  kTypeArray = NonSemanticShaderDebugInfo100DebugTypeArray,
  kTypeVector = NonSemanticShaderDebugInfo100DebugTypeVector,
  kTypeMatrix = NonSemanticShaderDebugInfo100DebugTypeMatrix,
  kTypeFunction = NonSemanticShaderDebugInfo100DebugTypeFunction,
  kTypeComposite = NonSemanticShaderDebugInfo100DebugTypeComposite,
  kTypeMember = NonSemanticShaderDebugInfo100DebugTypeMember,
  kGlobalVariable = NonSemanticShaderDebugInfo100DebugGlobalVariable,
  kLocalVariable = NonSemanticShaderDebugInfo100DebugLocalVariable,
  kFunction = NonSemanticShaderDebugInfo100DebugFunction,
  kFunctionDefinition = NonSemanticShaderDebugInfo100DebugFunctionDefinition,
  kEntryPoint = NonSemanticShaderDebugInfo100DebugEntryPoint,
  kLexicalBlock = NonSemanticShaderDebugInfo100DebugLexicalBlock,
  kScope = NonSemanticShaderDebugInfo100DebugScope,
  kDeclare = NonSemanticShaderDebugInfo100DebugDeclare,
  kValue = NonSemanticShaderDebugInfo100DebugValue,
  kExpression = NonSemanticShaderDebugInfo100DebugExpression,
  kSource = NonSemanticShaderDebugInfo100DebugSource,
  kSourceContinued = NonSemanticShaderDebugInfo100DebugSourceContinued,
  kLine = NonSemanticShaderDebugInfo100DebugLine,
  kIsPublic = NonSemanticShaderDebugInfo100FlagIsPublic,
  kIsLocal = NonSemanticShaderDebugInfo100FlagIsLocal,
  kIsDefinition = NonSemanticShaderDebugInfo100FlagIsDefinition,
  kStructure = NonSemanticShaderDebugInfo100Structure,
};

constexpr uint32_t kDwarfVersion = 4;
constexpr uint32_t kMostReferencesFollowed = 8;

uint32_t EncodingOf(Scalar scalar) {
  if (scalar == Scalar::kBool) return NonSemanticShaderDebugInfo100Boolean;
  if (IsFloating(scalar)) return NonSemanticShaderDebugInfo100Float;
  return IsSigned(scalar) ? NonSemanticShaderDebugInfo100Signed
                          : NonSemanticShaderDebugInfo100Unsigned;
}

// As much of `text` as one instruction holds, ending between two UTF-8 characters.
std::string TakeChunk(std::string_view& text) {
  size_t size = std::min(text.size(), Builder::kMaxTextBytes);
  for (int back = 0; back < 3 && size < text.size() && IsUtf8Continuation(text[size]); ++back)
    --size;
  std::string chunk(std::exchange(text, text.substr(size)).substr(0, size));
  // A comment may hold a null character, which would end the string.
  std::replace(chunk.begin(), chunk.end(), '\0', ' ');
  return chunk;
}

const SourceFile& MainFile(const Emitter& e) { return *e.options.sources->files().front(); }

}  // namespace

DebugWriter::DebugWriter(Emitter& e) : e_(e) {
  if (e.options.debug >= DebugInfo::kNonSemantic) {
    if (!e.AtLeast(6)) e.builder.RequireExtension("SPV_KHR_non_semantic_info");
    import_ = e.builder.Import("NonSemantic.Shader.DebugInfo.100");
  }
  const Id source = SourceOf(MainFile(e), MainFile(e).name());
  if (has_variables()) {
    unit_ = Global(kCompilationUnit,
                   {UintId(e, NonSemanticShaderDebugInfo100Version), UintId(e, kDwarfVersion),
                    source, UintId(e, SourceLanguageOf(e.program))});
  }
  // A file that holds only macros leaves no line behind, but the shader cannot be rebuilt without.
  for (const auto& file : e.options.sources->files()) SourceOf(*file, file->name());
  RecordMacros();
  e.builder.SetPrologue([this] { CatchUp(); });
}

// In the words that glslang uses, which debuggers know.
void DebugWriter::RecordMacros() {
  constexpr std::string_view kDefine = "#define ";
  constexpr std::string_view kUndefine = "#undef ";
  for (std::string_view rest = e_.options.preamble; !rest.empty();) {
    std::string line(rest.substr(0, rest.find('\n')));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    line.erase(line.find_last_not_of(" \r") + 1);
    if (line.starts_with(kUndefine))
      e_.builder.AddProcess("undef-macro " + line.substr(kUndefine.size()));
    if (!line.starts_with(kDefine)) continue;
    line.erase(0, kDefine.size());
    // The name of a macro ends at a space, unless it has parameters.
    const size_t end = line.find_first_of(" (");
    const size_t space =
        line.find(' ', end != line.npos && line[end] == '(' ? line.find(')') : end);
    if (space != line.npos) line[space] = '=';
    e_.builder.AddProcess("define-macro " + line);
  }
}

Id DebugWriter::Global(uint32_t instruction, Words operands) {
  WordList words = {import_, instruction};
  words.Append(operands);
  return e_.builder.Intern(spv::OpExtInst, TypeId(e_, e_.types.Void()), words);
}

void DebugWriter::InFunction(uint32_t instruction, Words operands) {
  WordList words = {import_, instruction};
  words.Append(operands);
  e_.builder.Op(spv::OpExtInst, TypeId(e_, e_.types.Void()), words);
}

Id DebugWriter::Text(std::string_view text) {
  Id& id = texts_[std::string(text)];
  if (id == 0) id = e_.builder.AddString(text);
  return id;
}

// A name that `#line` made up has no text to go with it.
Id DebugWriter::SourceOf(const SourceFile& file, std::string_view name) {
  Id& id = sources_[name];
  if (id != 0) return id;
  std::string_view text = name == file.name() && e_.options.debug != DebugInfo::kNonSemantic
                              ? std::string_view(file.text())
                              : "";
  if (!has_variables()) {
    id = Text(name);
    e_.builder.AddSource(SourceLanguageOf(e_.program), e_.program.version.number, id,
                         TakeChunk(text));
    while (!text.empty()) e_.builder.ContinueSource(TakeChunk(text));
    return id;
  }
  if (text.empty()) return id = Global(kSource, {Text(name)});
  const Id void_type = TypeId(e_, e_.types.Void());
  id = Global(kSource, {Text(name), e_.builder.AddString(TakeChunk(text))});
  while (!text.empty())
    e_.builder.AddGlobal(spv::OpExtInst, void_type,
                         {import_, kSourceContinued, e_.builder.AddString(TakeChunk(text))});
  return id;
}

DebugWriter::Position DebugWriter::PositionOf(Span span) {
  const SourceFile* file = e_.options.sources->FileAt(span.begin);
  if (file == nullptr) return {SourceOf(MainFile(e_), MainFile(e_).name()), 1, 0};
  const Location location = file->Locate(span.begin);
  // The validator holds lines and columns against the text, which `#line` does not renumber.
  const bool is_renumbered = location.line != file->PhysicalLineAt(span.begin);
  const bool is_checked =
      e_.options.debug == DebugInfo::kNonSemanticWithSource && location.file == file->name();
  const int64_t line =
      is_renumbered && is_checked ? file->PhysicalLineAt(span.begin) : location.line;
  return {SourceOf(*file, location.file),
          static_cast<uint32_t>(std::clamp<int64_t>(line, 1, UINT32_MAX)), location.column};
}

// Only a line that has an instruction is written.
void DebugWriter::CatchUp() {
  if (written_.block != e_.builder.block()) written_ = {e_.builder.block()};
  if (has_variables() && std::exchange(written_.scope, scopes_.back()) != scopes_.back())
    InFunction(kScope, {scopes_.back()});
  const Position at = PositionOf({offset_, offset_});
  const Position before = std::exchange(written_.position, at);
  if (before.source == at.source && before.line == at.line) return;
  if (!has_variables()) return e_.builder.Do(spv::OpLine, {at.source, at.line, at.column});
  const Id line = UintId(e_, at.line);
  InFunction(kLine, {at.source, line, line, UintId(e_, 0), UintId(e_, 0)});
}

uint32_t DebugWriter::MoveTo(uint32_t offset) {
  if (offset == 0 || offset == offset_) return offset_;
  e_.builder.RequestPrologue();
  return std::exchange(offset_, offset);
}

void DebugWriter::BeginFunction(const Function& function, Id id) {
  MoveTo(function.span.begin);
  if (!has_variables()) return;
  const Position at = PositionOf(function.span);
  std::vector<uint32_t> signature = {UintId(e_, kIsPublic), TypeOf(function.result)};
  for (const Variable* parameter : function.parameters)
    signature.push_back(TypeOf(parameter->type));
  const Id name = Text(function.name.text());
  const Id line = UintId(e_, at.line);
  // Each instance of a function needs a description of its own.
  scopes_ = {
      e_.builder.AddGlobal(spv::OpExtInst, TypeId(e_, e_.types.Void()),
                           {import_, kFunction, name, Global(kTypeFunction, signature), at.source,
                            line, UintId(e_, 0), unit_, name, UintId(e_, kIsPublic), line})};
  if (&function == e_.program.entry_point)
    Global(kEntryPoint, {scopes_.back(), unit_, Text("glslang-ext"), Text("")});
  InFunction(kFunctionDefinition, {scopes_.back(), id});
}

void DebugWriter::BeginScope(Span span) {
  if (!has_variables()) return;
  const Position start = PositionOf(span);
  scopes_.push_back(Global(kLexicalBlock, {start.source, UintId(e_, start.line),
                                           UintId(e_, start.column), scopes_.back()}));
  e_.builder.RequestPrologue();
}

void DebugWriter::EndScope(Span span) {
  MoveToEnd(span);
  if (!has_variables()) return;
  scopes_.pop_back();
  e_.builder.RequestPrologue();
}

void DebugWriter::DescribeGlobal(const Variable& variable, Id id) {
  if (!has_variables()) return;
  const Position at = PositionOf(variable.span);
  const Id name = Text(variable.name.text());
  Global(kGlobalVariable,
         {name, TypeOf(variable.type), at.source, UintId(e_, at.line), UintId(e_, 0), unit_, name,
          id != 0 ? id : Global(kInfoNone), UintId(e_, kIsDefinition)});
}

Id DebugWriter::LocalVariable(const Variable& variable, uint32_t position) {
  const Position at = PositionOf(variable.span);
  WordList operands = {Text(variable.name.text()), TypeOf(variable.type), at.source,
                       UintId(e_, at.line),        UintId(e_, 0),         scopes_.back(),
                       UintId(e_, kIsLocal)};
  if (position != 0) operands.push_back(UintId(e_, position));
  return Global(kLocalVariable, operands);
}

void DebugWriter::DescribeLocal(const Variable& variable, Id pointer, uint32_t position) {
  InFunction(kDeclare, {LocalVariable(variable, position), pointer, Global(kExpression)});
}

// 0 if its type needs a capability that the code does not: a debug build must run where others do.
Id DebugWriter::ValueOfConstant(const Variable& variable) {
  const Type* type = variable.type;
  const bool needs_more =
      type->Contains((kSmallScalars & ~e_.arithmetic) | kEncodedFloats | kLongVectorBit) ||
      (type->Contains(kLongs) && !e_.builder.Has(spv::CapabilityInt64)) ||
      (type->Contains(kDoubles) && !e_.builder.Has(spv::CapabilityFloat64));
  if (needs_more) return 0;
  const bool is_plain = !variable.Has(Qualifier::kConstantId) && variable.initializer->IsConstant();
  return is_plain ? EmitValue(e_, variable.initializer) : SpecializationId(e_, variable);
}

void DebugWriter::DescribeLocalConstant(const Variable& variable) {
  if (!has_variables()) return;
  const Id local = LocalVariable(variable, 0);
  if (const Id value = ValueOfConstant(variable); value != 0)
    InFunction(kValue, {local, value, Global(kExpression)});
}

void DebugWriter::DescribeGlobalConstants() {
  if (!has_variables()) return;
  for (const Variable* global : e_.program.globals) {
    if (global->storage == Storage::kConstant) DescribeGlobal(*global, ValueOfConstant(*global));
  }
}

Id DebugWriter::TypeOf(const Type* type) {
  if (const auto known = types_.find(type); known != types_.end()) return known->second;
  const Id id = DescribeType(type);
  return types_[type] = id;
}

Id DebugWriter::DescribeStruct(const Type* type) {
  const Position at = PositionOf(type->members[0].span);
  const Id name = Text(type->name.text());
  const Id zero = UintId(e_, 0);
  WordList operands = {
      name, UintId(e_, kStructure), at.source, UintId(e_, at.line), zero, unit_, name,
      zero, UintId(e_, kIsPublic)};
  for (const Member& member : type->members) {
    const Position place = PositionOf(member.span);
    operands.push_back(
        Global(kTypeMember, {Text(member.name.text()), TypeOf(member.type), place.source,
                             UintId(e_, place.line), zero, zero, zero, UintId(e_, kIsPublic)}));
  }
  return Global(kTypeComposite, operands);
}

Id DebugWriter::DescribeType(const Type* type) {
  switch (type->kind) {
    case TypeKind::kVoid: return TypeId(e_, type);
    case TypeKind::kScalar:
      return Global(kTypeBasic, {Text(ToString(type)), UintId(e_, WidthOf(type->scalar)),
                                 UintId(e_, EncodingOf(type->scalar)), UintId(e_, 0)});
    case TypeKind::kVector:
      return Global(type->IsLongVector() ? kTypeArray : kTypeVector,
                    {TypeOf(type->element), UintId(e_, type->rows)});
    case TypeKind::kMatrix:
      return Global(kTypeMatrix, {TypeOf(type->element), UintId(e_, type->columns),
                                  SplatId(e_, e_.types.Bool(), Value::Bool(true))});
    case TypeKind::kArray:
      return Global(kTypeArray, {TypeOf(type->element),
                                 UintId(e_, type->IsRuntimeArray() ? 0 : type->length.value)});
    case TypeKind::kStruct: return DescribeStruct(type);
    case TypeKind::kBuffer: return TypeOf(type->element);
    case TypeKind::kReference: {
      // There is no forward reference, so inside its own block a reference is just an address.
      const Id address = types_[type] = TypeOf(e_.types.Basic(Scalar::kUint64));
      if (type->element == nullptr || reference_depth_ == kMostReferencesFollowed) return address;
      ++reference_depth_;
      const Id block = TypeOf(type->element);
      --reference_depth_;
      return Global(kTypePointer,
                    {block, UintId(e_, spv::StorageClassPhysicalStorageBuffer), UintId(e_, 0)});
    }
    default: {
      // An opaque type is a struct without members or size, whose linkage name starts with `@`.
      const Position at = PositionOf({});
      return Global(kTypeComposite,
                    {Text(ToString(type)), UintId(e_, kStructure), at.source, UintId(e_, at.line),
                     UintId(e_, 0), unit_, Text('@' + ToString(type)), Global(kInfoNone),
                     UintId(e_, kIsPublic)});
    }
  }
}

}  // namespace glslang_ext::spirv
