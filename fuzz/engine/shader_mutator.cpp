#include <algorithm>
#include <cctype>
#include <set>

#include "fuzz/engine/mutators.h"
#include "fuzz/targets.h"
#include "glslang-ext/builtins/functions.h"
#include "glslang-ext/builtins/variables.h"
#include "gtests/differential/mutation.h"
#include "gtests/differential/text.h"
#include "gtests/differential/vocabulary.h"

namespace glslang_ext::fuzz {
namespace {

using test::Dice;
using test::Spellings;
using test::Split;
using Text = std::string_view;

constexpr Text kFlags =
    "-S vert,-S tesc,-S tese,-S geom,-S frag,-S comp,-S task,-S mesh,-S rgen,-S rint,-S rahit,"
    "-S rchit,-S rmiss,-S rcall,--target-env vulkan1.0,--target-env vulkan1.1,"
    "--target-env vulkan1.2,--target-env vulkan1.3,--target-env vulkan1.4,--target-env spirv1.4,"
    "-Os,-g,-gV,-gVS,-g0,--legacy-heap-blocks,--heap-stride unified,--heap-stride 64,--amb,--aml,"
    "--emulate-heaps typed,--emulate-heaps mutable,--emulate-heaps typed --heap-slot 4,"
    "--emulate-heaps mutable --heap-slot 64 --heap-set 1,--heap-slot 1,--heap-slot 1073741824,"
    "--heap-set 7,"
    "--amb --aml,--invert-y,--nan-clamp,--stb 4,--sbb 4294967295,-e start,-DFOLDED,"
    "--glsl-version 140,--glsl-version 330,--glsl-version 460,--glsl-version 310es,"
    "--glsl-version 320es,--diagnostics-format json,--diagnostics-format color";

constexpr Text kEdgeNumbers =
    "0 1 2 7 31 32 64 255 256 4095 4096 65535 65536 1048576 0x40000000 2147483647 0x80000000 "
    "0xffffffff 4294967295u -2147483648 0x8000000000000000l 0xfffffffffffffffful 1e38 1e39 1e-46 "
    "1e308lf 65504.0hf -0.0";

constexpr Text kRareQualifiers =
    "resourceheap samplerheap layout(descriptor_heap) layout(heap_offset=$0) "
    "layout(descriptor_stride=$0) layout(descriptor_size=$0) layout(buffer_type) "
    "layout(offset=$0) layout(constant_id=$0) layout(location=$0) layout(align=$0) const";

constexpr Text kPragmas =
    "#pragma use_vulkan_memory_model,#pragma use_storage_buffer,#pragma use_variable_pointers,"
    "#pragma STDGL invariant(all),#line 4000000000 \"other\",precision mediump float;";

// $0 is a type, $1 a name, $2 a value and $3 a number that no other declaration has.
constexpr Text kGlobalForms =
    "layout(constant_id=$3) const $0 $1=$2;@layout(constant_id=$3) const $0 $1_=$2; const $0 "
    "$1=$1_;@"
    "$0 $1=$2;@layout(binding=$3) uniform B$1{$0 $1;};@layout(binding=$3) buffer B$1{$0 $1;};@"
    "resourceheap B$1{$0 $1;};";

// $0 is the expression, and $1 another.
constexpr Text kExpressionForms =
    "($0)+($1) ($0)*($1) ($0)/($1) ($0)%($1) ($0)<<($1) ($0)==($1) (($1),($0)) (true?($0):($0)) "
    "(($1)==($1)?($0):($0)) (($0)=($1)) (($0)=($0)) ($0)[$1] ($0)[0] ($0).length() ($0).x ($0).yx "
    "-($0) ($0)++ nonuniformEXT($0) {$0} {} $1 $1 $1 $1 $1 $1";

constexpr Text kStatementForms =
    "{$0}@if(true){$0}else{$0}@for(;;){$0}@do{$0}while(false);@while(true){$0 break;}@"
    "switch(1){case 1:$0 default:break;}@return;$0@$0 $0";

struct Range {
  size_t begin = 0;
  size_t size = 0;
};

bool IsWordCharacter(unsigned char c) { return std::isalnum(c) != 0 || c == '_'; }

bool IsBuiltinFunction(Text word) {
  static const std::set<Text> names = [] {
    std::set<Text> all;
    for (const std::span<const BuiltinFunction> rows : BuiltinFunctionTables()) {
      for (const BuiltinFunction& row : rows) all.insert(row.name);
    }
    return all;
  }();
  return names.contains(word);
}

// Empty if none is found.
template <typename Predicate>
Range PickWord(Text text, Dice& dice, Predicate is_wanted) {
  for (int attempt = 0; attempt < 200 && !text.empty(); ++attempt) {
    size_t begin = dice.Below(text.size());
    size_t end = begin;
    while (end < text.size() && IsWordCharacter(text[end])) ++end;
    if (end == begin) continue;
    while (begin > 0 && IsWordCharacter(text[begin - 1])) --begin;
    if (is_wanted(text.substr(begin, end - begin), text.substr(end))) return {begin, end - begin};
  }
  return {};
}

// An argument, an index, an initializer or the right side of an assignment.
Range PickExpression(Text text, Dice& dice) {
  const size_t opener = text.find_first_of("([,=", dice.Below(text.size() + 1));
  if (opener == Text::npos) return {};
  size_t end = opener + 1;
  for (int depth = 0; end < text.size(); ++end) {
    if (depth == 0 && Text(")]},;").find(text[end]) != Text::npos) break;
    if (Text("([{").find(text[end]) != Text::npos) ++depth;
    if (Text(")]}").find(text[end]) != Text::npos) --depth;
  }
  return {opener + 1, end - opener - 1};
}

// Whole lines after the first, up to one that closes the braces which they open.
Range PickLines(Text text, Dice& dice) {
  const size_t newline = text.find('\n', dice.Below(text.size() + 1));
  if (newline == Text::npos) return {text.size()};
  size_t end = newline + 1;
  for (int depth = 0; end < text.size();) {
    const char c = text[end++];
    depth += (c == '{' ? 1 : 0) - (c == '}' ? 1 : 0);
    if (c == '\n' && depth <= 0) break;
  }
  return {newline + 1, end - newline - 1};
}

class ShaderMutator {
 public:
  ShaderMutator(Text input, Text donor, Dice& dice) : text_(input), donor_(donor), dice_(dice) {}

  std::string Mutate() && {
    switch (dice_.Below(23)) {
      case 0: ChangeFlags(); break;
      case 1: AddExtension(Extension(dice_.Between(1, kExtensionCount - 1))); break;
      case 2: SwapBuiltinFunction(); break;
      case 3: SwapBuiltinVariable(); break;
      case 4: SwapNumber(); break;
      case 5: AddQualifier(); break;
      case 6: SwapTypeEverywhere(); break;
      case 7: WrapStatement(); break;
      case 8:
      case 9: InsertLines(); break;
      case 10:
      case 11: Replace(PickLines(text_, dice_), ""); break;
      case 12:
      case 13:
      case 14: ChangeExpression(); break;
      case 15: MoveNumberToGlobal(); break;
      case 16: WrapTypeInStruct(); break;
      case 17: AddAtTop(dice_.Pick(Split(kPragmas, ','))); break;
      default:
        if (text_.find_first_not_of('\n') == Text::npos) break;
        return test::Mutate({.text = text_}, dice_, /*may_empty_main=*/dice_.Percent(20))
            .shader.text;
    }
    return std::move(text_);
  }

 private:
  static std::string Part(Text text, Range range) {
    return std::string(text.substr(range.begin, range.size));
  }
  void Replace(Range range, const std::string& part) {
    text_.replace(range.begin, range.size, part);
  }

  void ChangeFlags() {
    if (!text_.starts_with(kFlagsMarker)) text_.insert(0, std::string(kFlagsMarker) + '\n');
    const size_t end = std::min(text_.find('\n'), text_.size());
    const size_t last = text_.rfind(" -", end);
    if (last != Text::npos && dice_.Percent(30)) return Replace({last, end - last}, "");
    text_.insert(end, ' ' + dice_.Pick(Split(kFlags, ',')));
  }

  void AddAtTop(const std::string& line) {
    const size_t last = text_.rfind("\n#extension");
    const size_t end = text_.find('\n', last == Text::npos ? text_.find("#version") : last + 1);
    if (end != Text::npos && !test::Contains(text_, line)) text_.insert(end, '\n' + line);
  }

  void AddExtension(Extension extension) {
    const std::string name(ToString(extension));
    const size_t end = text_.find('\n', text_.find("#version"));
    if (end == Text::npos || test::Contains(text_, name)) return;
    text_.insert(end, "\n#extension " + name + " : enable");
  }

  // The rows of a table that lie near each other take like arguments.
  void SwapBuiltinFunction() {
    const Range name = PickWord(text_, dice_, [](Text word, Text rest) {
      return rest.starts_with('(') && IsBuiltinFunction(word);
    });
    if (name.size == 0) return;
    std::span<const BuiltinFunction> rows = dice_.Pick(BuiltinFunctionTables());
    const auto same = std::find_if(rows.begin(), rows.end(), [&](const BuiltinFunction& row) {
      return row.name == Text(text_).substr(name.begin, name.size);
    });
    const size_t at = same == rows.end() ? dice_.Below(rows.size())
                                         : same - rows.begin() + rows.size() + dice_.Between(-8, 8);
    const BuiltinFunction& row = rows[at % rows.size()];
    Replace(name, std::string(row.name));
    AddExtensionFor(row.availability);
  }

  void SwapBuiltinVariable() {
    const BuiltinVariable row = dice_.Pick(BuiltinVariables());
    const Range name =
        PickWord(text_, dice_, [](Text word, Text) { return word.starts_with("gl_"); });
    Replace(name.size == 0 ? PickExpression(text_, dice_) : name, std::string(row.name));
    AddExtensionFor(row.availability);
  }

  void AddExtensionFor(const Availability& availability) {
    if (!availability.extensions.empty()) AddExtension(availability.extensions.First());
  }

  Range PickNumber() {
    return PickWord(text_, dice_, [](Text word, Text) { return word[0] >= '0' && word[0] <= '9'; });
  }

  void SwapNumber() {
    const Range number = PickNumber();
    if (number.size > 0) Replace(number, dice_.Pick(Split(kEdgeNumbers)));
  }

  void MoveNumberToGlobal() {
    Range number = PickNumber();
    if (number.size == 0) return;
    const bool is_real = text_[number.begin + number.size] == '.';
    if (is_real) number.size = text_.find_first_not_of(".0123456789", number.begin) - number.begin;
    const std::string value = Part(text_, number);
    const std::string type = is_real ? "float" : value.ends_with('u') ? "uint" : "int";
    const std::string serial = std::to_string(dice_.Between(20, 2000));
    const std::string form = dice_.Pick(Split(kGlobalForms, '@'));
    Replace(number, 'g' + serial);
    AddAtTop(test::Fill(form, {type, 'g' + serial, value, serial}));
    if (test::Contains(form, "heap")) AddExtension(Extension::kStructuredDescriptorHeap);
  }

  // Makes `T a` into `S a`, and each later `a` into `a.m`.
  void WrapTypeInStruct() {
    const Range type = PickType();
    const size_t begin = type.begin + type.size + 1;
    size_t end = begin;
    while (end < text_.size() && IsWordCharacter(text_[end])) ++end;
    if (type.size == 0 || end == begin) return;
    const std::string name = Part(text_, {begin, end - begin});
    const std::string member = Part(text_, type) + " m";
    const bool is_array = dice_.Percent(30);
    ReplaceWord(name, name + (is_array ? ".m[1]" : ".m"), end);
    const std::string wrapper = 'S' + std::to_string(dice_.Below(2000));
    Replace(type, wrapper);
    AddAtTop("struct " + wrapper + '{' + member + (is_array ? "[2];};" : ";};"));
  }

  void ReplaceWord(const std::string& from, const std::string& to, size_t start) {
    for (size_t at = start; (at = text_.find(from, at)) != Text::npos; ++at) {
      if (IsWordCharacter(text_[at - 1]) || IsWordCharacter(text_[at + from.size()])) continue;
      Replace({at, from.size()}, to);
      at += to.size();
    }
  }

  Range PickType() {
    return PickWord(text_, dice_, [&](Text word, Text) {
      const Spellings* family = words_.FamilyOf(std::string(word));
      return family == &words_.data_types || family == &words_.opaque_types;
    });
  }

  void AddQualifier() {
    const Range type = PickType();
    const std::string value = dice_.Percent(50) ? dice_.Pick(Split(kEdgeNumbers))
                                                : Part(text_, PickExpression(text_, dice_));
    if (type.size > 0) {
      Replace({type.begin}, test::Fill(dice_.Pick(Split(kRareQualifiers)), {value}) + ' ');
    }
  }

  // One changed use of a type mostly disagrees with the others.
  void SwapTypeEverywhere() {
    const std::string from = Part(text_, PickType());
    if (from.empty()) return;
    std::string to = dice_.Pick(*words_.FamilyOf(from));
    if (dice_.Percent(20)) to += "[2]";
    ReplaceWord(from, to, 1);
    if (to.find_first_of("186") != Text::npos)
      AddExtension(Extension::kShaderExplicitArithmeticTypes);
  }

  void WrapStatement() {
    const Range lines = PickLines(text_, dice_);
    Replace(lines,
            test::Fill(dice_.Pick(Split(kStatementForms, '@')), {Part(text_, lines)}) + '\n');
  }

  void InsertLines() {
    Replace({PickLines(text_, dice_).begin}, Part(donor_, PickLines(donor_, dice_)));
    if (dice_.Percent(50)) return;
    for (int i = 1; i < kExtensionCount; ++i) {
      if (test::Contains(donor_, ToString(Extension(i)))) AddExtension(Extension(i));
    }
  }

  void ChangeExpression() {
    const Range range = PickExpression(text_, dice_);
    const std::string own = Part(text_, range);
    const std::string other = Part(donor_, PickExpression(donor_, dice_));
    if (own.empty()) return;
    Replace(range, dice_.Percent(15)
                       ? dice_.Pick(words_.data_types) + '(' + own + ')'
                       : test::Fill(dice_.Pick(Split(kExpressionForms)), {own, other}));
  }

  const test::Vocabulary& words_ = test::Vocabulary::Get();
  std::string text_;
  const Text donor_;
  Dice& dice_;
};

}  // namespace

std::string MutateShader(Text input, Text donor, Dice& dice) {
  return ShaderMutator(input, donor, dice).Mutate();
}

}  // namespace glslang_ext::fuzz
