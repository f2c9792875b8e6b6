#include <utility>

#include "gtests/differential/generated_shader.h"
#include "gtests/differential/text.h"

namespace glslang_ext::test {
namespace {

using std::to_string;

enum Kind : uint8_t { kInt, kVector, kArray, kStruct, kCounter };
constexpr const char* kTypeNames[] = {"int", "ivec4", "int[4]", "Record"};

struct Named {
  std::string name;
  Kind kind;
};

// Only integers, so that every result is exact. Operands may have effects and arguments may alias:
// GLSL leaves their order open, but one compiler chooses it once.
class FlowWriter {
 public:
  explicit FlowWriter(Dice& dice) : dice_(dice), out_(dice, Stage::kCompute) {}

  GeneratedShader Write() {
    out_.Require("EXT_control_flow_attributes");
    out_.Line("layout(local_size_x = 1) in;");
    out_.Line("struct Record { ivec4 v; int a[4]; int n; };");
    out_.Line(Fill("layout(binding = $0) buffer Memory { int stored[4]; };",
                   {to_string(kFirstFreeBinding)}));
    out_.Line("int trace = 1;");
    variables_.push_back({"stored", kArray});
    for (int count = dice_.Between(1, 2); count > 0; --count) Declare(/*is_global=*/true);
    for (int count = dice_.Between(1, 3); count > 0; --count) DefineFunction();
    out_.Line("void main() {");
    Declare(false);
    for (const Function& function : functions_) Trace(Call(function, 0));
    for (const Named& variable : variables_) Trace(IntIn(variable, 0));
    out_.Put({"trace", {GlslScalar::kInt}});
    out_.Line("}");
    return out_.Finish();
  }

 private:
  struct Function {
    std::string name;
    Kind changed;  // The kind of its two `inout` parameters.
  };

  std::string NewName(const char* stem) { return stem + to_string(names_++); }
  Kind AnyKind() { return dice_.Pick({kInt, kInt, kInt, kVector, kVector, kArray, kStruct}); }
  void Trace(const std::string& value) { out_.Line(Fill("trace = trace * 31 + $0;", {value})); }

  std::string Literal() {
    if (dice_.Percent(70)) return to_string(dice_.Below(5));
    return dice_.Pick({"(-1)", "(-2)", "31", "0x7fffffff", "0x7ffffffe", "int(0x80000000u)"});
  }

  std::string Index(int depth) {
    return depth < 0 || dice_.Percent(65) ? to_string(dice_.Below(4))
                                          : Fill("$0 & 3", {Int(depth - 1)});
  }

  std::string Swizzle(int count) {
    std::string letters = "xyzw";
    for (int i = 0; i < count; ++i) std::swap(letters[i], letters[dice_.Between(i, 3)]);
    return letters.substr(0, count);
  }

  std::string IntIn(const Named& variable, int depth) {
    if (variable.kind == kInt || variable.kind == kCounter) return variable.name;
    if (variable.kind != kStruct) return Fill("$0[$1]", {variable.name, Index(depth)});
    return Fill(dice_.Pick({"$0.n", "$0.v[$1]", "$0.a[$1]"}), {variable.name, Index(depth)});
  }

  // Something of that kind that can be assigned to, if there is any.
  std::optional<std::string> Place(Kind kind, int depth) {
    std::vector<Named> fitting;
    for (const Named& it : variables_) {
      if (it.kind == kind || it.kind == kStruct || (kind == kInt && it.kind != kCounter))
        fitting.push_back(it);
    }
    if (fitting.empty()) return std::nullopt;
    const Named variable = dice_.Pick(fitting);
    if (kind == kInt) return IntIn(variable, depth);
    return variable.name + (variable.kind == kind ? "" : kind == kVector ? ".v" : ".a");
  }

  std::string Int(int depth) {
    if (is_constant_) return Literal();
    if (depth <= 0) {
      if (dice_.Percent(60)) return IntIn(dice_.Pick(variables_), depth);
      return dice_.Percent(60) ? Literal() : Fill("noise[0][$0]", {to_string(dice_.Below(4))});
    }
    if (!functions_.empty() && dice_.Percent(8)) return Call(dice_.Pick(functions_), depth - 1);
    if (dice_.Percent(10)) return Fill("($0 ? $1 : $2)", {Bool(depth - 1), Int(0), Int(depth - 1)});
    if (dice_.Percent(10)) return Fill("$0[$1]", {Value(kVector, depth), Index(0)});
    const char* pattern = dice_.Pick({"($0 + $1)",
                                      "($0 + $2 + $2)",
                                      "($0 - $1)",
                                      "($0 - $0)",
                                      "($0 * $1)",
                                      "($0 * $2 * $2)",
                                      "($0 & $1)",
                                      "($0 | $2)",
                                      "($0 ^ $1 ^ $2)",
                                      "(-$0)",
                                      "(-(-$0))",
                                      "(~$0)",
                                      "abs($0)",
                                      "min($0, $1)",
                                      "($0 << ($1 & 31))",
                                      "($0 >> ($1 & 31))",
                                      "int(uint($0) >> ($1 & 31))",
                                      "(-$0 / (($1 & 7) + 1))",
                                      "($0 / -(($1 & 7) + 2))",
                                      "int(uint($0) / (uint($1) | 1u))",
                                      "int(uint($0) % (uint($1) | 1u))",
                                      "findMSB($0)",
                                      "bitCount($0)"});
    return Fill(pattern, {Int(depth - 1), Int(dice_.Below(depth)), Literal()});
  }

  std::string Bool(int depth) {
    if (depth > 0 && dice_.Percent(30)) {
      return Fill(
          dice_.Pick({"($0 && $1)", "($0 || $1)", "(!$0)", "($0 != $1)", "($0 ? $1 : false)"}),
          {Bool(depth - 1), Bool(depth - 1)});
    }
    return Fill(dice_.Pick({"($0 < $1)", "($0 >= $1)", "(($0 & 1) == 0)", "(($0 & 3) != ($1 & 3))",
                            "(uint($0) > uint($1))"}),
                {Int(depth), Int(0)});
  }

  std::string Value(Kind kind, int depth) {
    if (kind == kInt) return Int(depth);
    const std::optional<std::string> place = is_constant_ ? std::nullopt : Place(kind, 0);
    if (place && dice_.Percent(depth > 0 ? 30 : 80)) return *place;
    if (kind == kStruct)
      return Fill("Record($0, $1, $2)", {Value(kVector, 0), Value(kArray, 0), Int(0)});
    if (kind == kArray || depth <= 0)
      return Fill("$0($1, $2, $3, $4)", {kTypeNames[kind], Int(0), Int(0), Literal(), Int(0)});
    const char* pattern =
        dice_.Pick({"$0.$4", "($0 + $1)", "ivec4($0.$5, $1.$5)", "ivec4($2, $0.$5, $3)",
                    "ivec4($2)", "ivec4($0.xyz, $2)", "ivec4($3, $0.yzw).$4", "($0 * $3)"});
    return Fill(pattern, {Value(kVector, depth - 1), Value(kVector, 0), Int(0), Literal(),
                          Swizzle(4), Swizzle(2)});
  }

  std::string Call(const Function& function, int depth) {
    const std::string first = *Place(function.changed, 0);
    return Fill("$0($1, $2, $3)", {function.name, Int(depth), first,
                                   dice_.Percent(30) ? first : *Place(function.changed, 0)});
  }

  void Declare(bool is_global) {
    const Named variable{NewName("v"), AnyKind()};
    is_constant_ = is_global || dice_.Percent(30);
    out_.Line(Fill("$0 $1 = $2;", {kTypeNames[variable.kind], variable.name,
                                   Value(variable.kind, is_constant_ ? 0 : 1)}));
    is_constant_ = false;
    variables_.push_back(variable);
  }

  void DefineFunction() {
    Function function{NewName("Function"), AnyKind()};
    if (!Place(function.changed, 0)) function.changed = kInt;
    const size_t outer = variables_.size();
    out_.Line(Fill("int $0(int n, inout $1 p, inout $1 q) {",
                   {function.name, kTypeNames[function.changed]}));
    variables_.insert(variables_.end(),
                      {{"n", kInt}, {"p", function.changed}, {"q", function.changed}});
    for (int count = dice_.Between(1, 3); count > 0; --count) Statement(dice_.Between(1, 3));
    out_.Line(Fill("return $0;", {Int(1)}));
    out_.Line("}");
    variables_.resize(outer);
    functions_.push_back(function);
  }

  void Statement(int depth) {
    switch (dice_.Below(depth > 0 ? 12 : 6)) {
      case 0: return Declare(false);
      case 1: return Trace(Int(2));
      case 2: return out_.Line(Fill("if ($0) $1", {Bool(1), Exit()}));
      case 6:
      case 7: return If(depth);
      case 8:
      case 9:
      case 10: return Loop(depth);
      case 11: return Switch(depth);
      default: return Assign();
    }
  }

  std::string Exit() {
    if (can_continue_ && dice_.Percent(35)) return "continue;";
    if (can_break_ && dice_.Percent(55)) return "break;";
    return Fill("return $0;", {Int(0)});
  }

  void Assign() {
    const Kind kind = AnyKind();
    const std::optional<std::string> place = Place(kind, 1);
    if (!place) return;
    if (kind == kVector && dice_.Percent(60)) {
      const int count = dice_.Between(2, 3);
      return out_.Line(
          Fill("$0.$1 = $2.$3;", {*place, Swizzle(count), Value(kVector, 1), Swizzle(count)}));
    }
    const char* op = kind <= kVector ? dice_.Pick({"=", "=", "+=", "^="}) : "=";
    out_.Line(Fill("$0 $1 $2;", {*place, op, Value(kind, dice_.Below(3))}));
  }

  void Block(int depth) {
    const size_t outer = variables_.size();
    for (int count = dice_.Between(1, 2); count > 0; --count) Statement(depth - 1);
    if (variables_.size() > outer) Trace(IntIn(variables_.back(), 0));
    if (dice_.Percent(15)) out_.Line(Exit());
    variables_.resize(outer);
  }

  void If(int depth) {
    out_.Line(Fill("$0if ($1) {", {dice_.Percent(15) ? "[[flatten]] " : "", Bool(1)}));
    Block(depth);
    if (dice_.Percent(50)) {
      out_.Line(Fill(dice_.Pick({"} else {", "} else if ($0) {"}), {Bool(0)}));
      Block(depth);
    }
    out_.Line("}");
  }

  void Loop(int depth) {
    const std::string counter = NewName("i");
    const std::vector<std::string> parts = {
        counter, dice_.Percent(60) ? to_string(dice_.Below(4)) : "(noise[1].x & 3)",
        dice_.Percent(50) ? "[[unroll]] " : "", Int(1), Bool(0)};
    const auto [head, tail] = dice_.Pick<std::pair<const char*, const char*>>({
        {"$2for (; $0 < $1; ++$0) {", "}"},
        {"$2for (; $0 < $1; ++$0, trace += $3) {", "}"},
        {"$2for ($0 = 0x7ffffffe; $0 > 0; ++$0) {", "}"},
        {"$2while ($0++ < $1) {", "}"},
        {"$2while ($0++ < 3 && $4) {", "}"},
        {"$2for (;;) { if (++$0 > $1) break; {", "} }"},
        {"$2do {", "} while (++$0 < $1);"},
        {"$2do {", "} while ($4 && ++$0 < $1);"},
        {"$2do {", "} while (false);"},
    });
    out_.Line(Fill("int $0 = 0;", parts));
    out_.Line(Fill(head, parts));
    variables_.push_back({counter, kCounter});
    const bool could_break = std::exchange(can_break_, true);
    const bool could_continue = std::exchange(can_continue_, true);
    Block(depth);
    can_break_ = could_break;
    can_continue_ = could_continue;
    out_.Line(Fill(tail, parts));
  }

  void Switch(int depth) {
    out_.Line(Fill("switch ($0 & 3) {", {Int(0)}));
    const int first = dice_.Below(4);
    const int default_at = dice_.Below(4);
    const bool could_break = std::exchange(can_break_, true);
    for (int at = 0, count = dice_.Between(1, 3); at < count; ++at) {
      out_.Line(at == default_at ? "default: {" : Fill("case $0: {", {to_string(first ^ at)}));
      Block(depth - dice_.Below(2));
      out_.Line(dice_.Pick({"} break;", "}"}));
    }
    can_break_ = could_break;
    out_.Line("}");
  }

  Dice& dice_;
  ShaderWriter out_;
  std::vector<Named> variables_;
  std::vector<Function> functions_;
  int names_ = 0;
  bool is_constant_ = false;
  bool can_break_ = false;
  bool can_continue_ = false;
};

}  // namespace

GeneratedShader GenerateFlowShader(Dice& dice) { return FlowWriter(dice).Write(); }

}  // namespace glslang_ext::test
