#include <algorithm>
#include <utility>

#include "gtests/differential/generated_shader.h"
#include "gtests/differential/text.h"

namespace glslang_ext::test {
namespace {

using std::to_string;

Bytes MinusThree(const GlslType& scalar) {
  switch (scalar.scalar) {
    case GlslScalar::kBool: return Pack(uint32_t{1});
    case GlslScalar::kHalf: return Pack(uint16_t{0xC200});
    case GlslScalar::kFloat: return Pack(-3.0F);
    case GlslScalar::kDouble: return Pack(-3.0);
    default: return Pack(int64_t{-3}).substr(0, scalar.Bits() / 8);
  }
}

// GLSL leaves the order of operands open. So a statement changes only its target, and `ticks`,
// which no expression reads.
class ProgramWriter {
 public:
  explicit ProgramWriter(Dice& dice) : dice_(dice), out_(dice, Stage::kCompute) {}

  GeneratedShader Write() {
    out_.Require("EXT_scalar_block_layout");
    out_.Require("EXT_buffer_reference");
    out_.Line("layout(local_size_x = 1) in;");
    out_.Line("uint ticks = 0;");
    for (int count = dice_.Below(3); count > 0; --count) DeclareStruct();
    const std::vector<Bytes> specializations = DeclareSpecializationConstants();
    if (dice_.Percent(40)) DefinePureFunction();
    const bool is_uniform[] = {DeclareBlock(0), DeclareBlock(1)};
    DefineMain();
    GeneratedShader shader = out_.Finish();
    shader.specializations = specializations;
    std::copy_n(is_uniform, kDataBlocks, shader.is_uniform_block);
    return shader;
  }

 private:
  std::string NewName(const char* stem) { return stem + to_string(names_++); }
  std::string Value(const GlslType& type) { return values_.Tame(type, dice_.Between(0, 2)); }
  std::string Condition() { return values_.Tame({GlslScalar::kBool}, 1); }

  std::string Members(StructType& type, bool has_layouts) {
    std::string text;
    for (int count = dice_.Between(1, has_layouts ? 5 : 3); count > 0; --count) {
      const GlslType member = values_.AnyType();
      if (has_layouts && (member.columns > 1 || member.structure != nullptr)) {
        text += dice_.Pick({"", "layout(row_major) ", "layout(column_major) "});
      }
      if (has_layouts && dice_.Percent(10)) text += "layout(align = 32) ";
      text += Fill("$0 m$1; ", {member.Name(), to_string(type.members.size())});
      type.members.push_back(member);
    }
    return text;
  }

  void DeclareStruct() {
    StructType type{NewName("Struct")};
    const std::string members = Members(type, /*has_layouts=*/false);
    out_.Line(Fill("struct $0 { $1};", {type.name, members}));
    values_.structs.push_back(type);
  }

  // The pipeline sets each, so folding a default shows.
  std::vector<Bytes> DeclareSpecializationConstants() {
    std::vector<Bytes> values;
    for (int count = dice_.Below(3); count > 0; --count) {
      const VariableRef constant{{NewName("special"), {values_.BasicType().scalar}}, false};
      out_.Line(
          Fill("SPECIAL($0, $1 $2, $3, $1(-3));", {to_string(values.size()), constant.type.Name(),
                                                   constant.text, values_.Literal(constant.type)}));
      values_.variables.push_back(constant);
      values.push_back(MinusThree(constant.type));
    }
    return values;
  }

  // Returns whether it is a uniform block.
  bool DeclareBlock(int number) {
    const bool is_uniform = dice_.Percent(30);
    StructType type{NewName("Block")};
    std::string members = Members(type, /*has_layouts=*/true);
    const GlslType element = values_.BasicType();
    const bool has_tail = !is_uniform && dice_.Percent(30);
    if (has_tail) members += element.Name() + " tail[]; ";
    const std::string layout =
        Fill("$0$1", {dice_.Pick({"std140", "std430", "scalar"}), dice_.Pick({"", ", row_major"})});
    const std::string name = NewName("block");
    const bool is_reference = number == 0 && !is_uniform && dice_.Percent(30);
    if (is_reference) {
      out_.Line(
          Fill("layout(buffer_reference, $0) buffer $1 { $2};", {layout, type.name, members}));
      out_.Line(Fill("layout(push_constant) uniform Push { $0 $1; };", {type.name, name}));
    } else {
      out_.DeclareResource(
          name, kFirstFreeBinding + number,
          Fill("layout($0, $1) $2 $3 { $4} $5;",
               {"$1", layout, is_uniform ? "uniform" : "buffer", type.name, members, "$0$2"}),
          dice_.Percent(50));
    }
    for (size_t at = 0; at < type.members.size(); ++at) {
      values_.variables.push_back(
          {{name + ".m" + to_string(at), type.members[at]}, !is_uniform, /*is_raw=*/true});
    }
    if (has_tail) values_.variables.push_back({{name + ".tail[5]", element}, true, true});
    if (has_tail && !is_reference) {
      values_.variables.push_back({{name + ".tail.length()", {GlslScalar::kInt}}, false});
    }
    return is_uniform;
  }

  void DefinePureFunction() {
    PureFunction function{NewName("Pure"), values_.ScalarOrVectorType()};
    const size_t outer = values_.variables.size();
    std::vector<std::string> declarations;
    for (int count = dice_.Between(1, 3); count > 0; --count) {
      const VariableRef parameter{{NewName("p"), values_.AnyType()}, dice_.Percent(70)};
      declarations.push_back(Fill("$0$1 $2", {parameter.is_writable ? "" : "const ",
                                              parameter.type.Name(), parameter.text}));
      function.parameters.push_back(parameter.type);
      values_.variables.push_back(parameter);
    }
    out_.Line(Fill("$0 $1($2) {", {function.result.Name(), function.name, Join(declarations)}));
    Assign();
    out_.Line(Fill("if ($0) return $1;",
                   {Condition(), Value(values_.TypeConvertingTo(function.result))}));
    out_.Line(Fill("return $0;", {Value(function.result)}));
    out_.Line("}");
    values_.variables.resize(outer);
    values_.functions.push_back(function);
  }

  // A function with `out` and `inout` parameters, made to fit its one call.
  void DefineProcedure(const std::vector<VariableRef>& arguments) {
    const std::string name = NewName("Procedure");
    std::vector<VariableRef> parameters;
    std::vector<std::string> declarations;
    std::vector<std::string> first_values;
    for (const VariableRef& argument : arguments) {
      VariableRef parameter{{NewName("p"), argument.type}, argument.is_writable, argument.is_raw};
      const std::string direction = argument.is_writable ? dice_.Pick({"inout", "out"}) : "in";
      declarations.push_back(Join({direction, parameter.type.Name(), parameter.text}, " "));
      if (direction == "out") {
        first_values.push_back(Fill("$0 = $1;", {parameter.text, Value(parameter.type)}));
      }
      parameters.push_back(parameter);
    }
    const size_t outer = values_.variables.size();
    values_.variables.insert(values_.variables.end(), parameters.begin(), parameters.end());
    out_.Line(Fill("void $0($1) {", {name, Join(declarations)}));
    for (const std::string& line : first_values) out_.Line(line);
    Assign();
    Observe(dice_.Pick(parameters));
    if (dice_.Percent(40)) out_.Line(Fill("if ($0) return;", {Condition()}));
    Statement(1);
    out_.Line("}");
    values_.variables.resize(outer);
    std::vector<std::string> texts;
    for (const VariableRef& argument : arguments) texts.push_back(argument.text);
    call_ = Fill("$0($1);", {name, Join(texts)});
  }

  // Parts of different variables, since the order of copying back is open too.
  std::vector<VariableRef> Arguments() {
    std::vector<VariableRef> arguments;
    for (const VariableRef& variable : values_.variables) {
      if (arguments.size() < 3 && dice_.Percent(35)) arguments.push_back(SomePart(variable));
    }
    return arguments;
  }

  void DefineMain() {
    std::vector<std::string> first_values;
    const size_t first_global = values_.variables.size();
    for (int count = dice_.Between(1, 2); count > 0; --count) {
      const VariableRef global{{NewName("global"), values_.AnyType()}};
      out_.Line(
          Fill("$0$1 $2;", {dice_.Pick({"", "", "shared "}), global.type.Name(), global.text}));
      first_values.push_back(Fill("$0 = $1;", {global.text, values_.Tame(global.type, 0)}));
      values_.variables.push_back(global);
    }
    const std::vector<VariableRef> arguments = Arguments();
    if (!arguments.empty() && dice_.Percent(60)) DefineProcedure(arguments);
    out_.Line("void main() {");
    for (const std::string& line : first_values) out_.Line(line);
    for (int count = 0; count < 4; ++count) Statement(2);
    if (!call_.empty()) out_.Line(call_);
    for (const auto operations : {TameOperations(), TameOperations(), ExactOperations()}) {
      out_.Put(values_.Apply(operations, /*is_constant=*/dice_.Percent(50)));
    }
    out_.Put(values_.Apply(FinalOperations(), dice_.Percent(40)), /*is_exact=*/false);
    for (size_t at = first_global; at < values_.variables.size(); ++at) {
      Observe(values_.variables[at]);
    }
    out_.Put({"ticks", {GlslScalar::kUint}});
    out_.Line("}");
  }

  VariableRef SomePart(VariableRef place) {
    while (!place.type.is_scalar() && dice_.Percent(60)) place = values_.PartOf(place);
    return place;
  }

  void Observe(VariableRef place) {
    while (!place.type.is_scalar_or_vector()) place = values_.PartOf(place);
    out_.Put(place);
  }

  void Statement(int depth) {
    switch (dice_.Below(depth > 0 ? 12 : 8)) {
      case 0:
      case 1: return Declare();
      case 2: return Observe(SomePart(dice_.Pick(values_.variables)));
      case 3: return Tick();
      case 8: return If(depth);
      case 9: return Loop(depth);
      case 10: return Switch(depth);
      case 11: return Compare();
      default: return Assign();
    }
  }

  void Block(int depth) {
    const size_t outer = values_.variables.size();
    for (int count = dice_.Between(1, 2); count > 0; --count) {
      if (is_in_loop_ && dice_.Percent(25)) {
        out_.Line(Fill("if ($0) $1;", {Condition(), dice_.Pick({"break", "continue"})}));
      }
      Statement(depth - 1);
    }
    if (values_.variables.size() > outer) Observe(values_.variables.back());
    values_.variables.resize(outer);
  }

  void Declare() {
    VariableRef variable{{NewName("local"), values_.AnyType()}};
    std::string value;
    if (dice_.Percent(30)) {
      const VariableRef source = SomePart(dice_.Pick(values_.variables));
      variable.type = source.type;
      variable.is_raw = source.is_raw;
      value = source.text;
    } else if (dice_.Percent(30)) {
      variable.is_writable = false;
      value = values_.Constant(variable.type, 2);
    } else if (!variable.type.is_scalar() && dice_.Percent(40)) {
      value = values_.InitializerList(variable.type);
    } else {
      value = Value(values_.TypeConvertingTo(variable.type));
    }
    out_.Line(Fill("$0$1 $2 = $3;", {variable.is_writable ? "" : "const ", variable.type.Name(),
                                     variable.text, value}));
    values_.variables.push_back(variable);
  }

  void Assign() {
    std::vector<VariableRef> targets = values_.variables;
    std::erase_if(targets, [](const VariableRef& place) { return !place.is_writable; });
    if (targets.empty()) return;
    const VariableRef target = SomePart(dice_.Pick(targets));
    const std::optional<VariableRef> source = values_.FindPlace(target.type);
    if (target.is_raw && source && dice_.Percent(40)) {
      out_.Line(Fill("$0 = $1;", {target.text, source->text}));
    } else if (target.type.IsOf(kNumbers) && dice_.Percent(50)) {
      Update(target);
    } else {
      out_.Line(Fill("$0 = $1;", {target.text, Value(values_.TypeConvertingTo(target.type))}));
    }
  }

  void Update(const VariableRef& target) {
    const GlslType& type = target.type;
    const GlslType scalar{type.scalar};
    if (type.IsOf(kIntegers)) {
      const char* pattern =
          dice_.Pick({"$0 += $1;", "$0 -= $1;", "$0 *= $1;", "$0 ^= $1;", "$0 |= $1;", "$0 &= $1;",
                      "$0 <<= $1 & $2(7);", "$0 >>= $1 & $2(7);", "$0 /= ($1 & $2(7)) + $2(1);",
                      "$0++;", "--$0;"});
      return out_.Line(
          Fill(pattern, {target.text, Value(dice_.Pick({type, scalar})), scalar.Name()}));
    }
    if (target.is_raw) out_.Line(Fill("$0 = $1;", {target.text, Value(type)}));
    const GlslType square{type.scalar, type.Length(), type.Length()};
    const GlslType factor = type.is_matrix() ? square : dice_.Pick({type, square});
    const char* pattern = dice_.Pick(
        {"$0 += $1;", "$0 -= $2;", "$0 *= $2;", "$0 *= $3;", "$0 /= $4(2);", "++$0;", "$0--;"});
    out_.Line(
        Fill(pattern, {target.text, Value(type), Value(scalar), Value(factor), scalar.Name()}));
    out_.Line(Fill("$0 = $1;", {target.text, values_.Wrapped(target)}));
  }

  // Side effects that must happen once, or not at all.
  void Tick() {
    const VariableRef place = SomePart(dice_.Pick(values_.variables));
    if (place.is_writable && place.type.IsOf(kIntegers) && place.type.rows > 1) {
      return out_.Line(Fill("$0[ticks++ % 2u] += $1;", {place.text, Value(place.type.Element())}));
    }
    out_.Put({Fill(dice_.Pick({"($0 && ++ticks > 1u)", "($0 || ticks++ > 1u)",
                               "($0 ? ticks++ > 0u : (ticks += 5u) > 6u)"}),
                   {Condition()}),
              {GlslScalar::kBool}});
  }

  void Compare() {
    const VariableRef left = SomePart(dice_.Pick(values_.variables));
    const VariableRef right = values_.FindPlace(left.type).value_or(left);
    out_.Put({Fill("(($0 ? $1 : $2) $3 $1)",
                   {Condition(), left.text, right.text, dice_.Pick({"==", "!="})}),
              {GlslScalar::kBool}});
  }

  void If(int depth) {
    out_.Line(Fill("if ($0) {", {Condition()}));
    Block(depth);
    if (dice_.Percent(50)) {
      out_.Line(Fill(dice_.Pick({"} else {", "} else if ($0) {"}), {Condition()}));
      Block(depth);
    }
    out_.Line("}");
  }

  void Loop(int depth) {
    const std::vector<std::string> parts = {NewName("i"), "(noise[0].x & 1) + 2"};
    const int kind = dice_.Below(3);
    if (kind != 0) out_.Line(Fill("int $0 = 0;", parts));
    constexpr const char* kHeads[] = {"for (int $0 = 0; $0 < $1; ++$0) {", "while ($0++ < $1) {",
                                      "do {"};
    out_.Line(Fill(kHeads[kind], parts));
    values_.variables.push_back({{parts[0], {GlslScalar::kInt}}, /*is_writable=*/false});
    const bool was_in_loop = std::exchange(is_in_loop_, true);
    Block(depth);
    is_in_loop_ = was_in_loop;
    values_.variables.pop_back();
    out_.Line("ticks = ticks * 3u + 1u;");
    out_.Line(kind == 2 ? Fill("} while (++$0 < $1);", parts) : "}");
  }

  void Switch(int depth) {
    const GlslType type{dice_.Pick({GlslScalar::kInt, GlslScalar::kUint})};
    out_.Line(Fill("switch ($0 & $1(3)) {", {values_.Tame(type, 1), type.Name()}));
    const int first = dice_.Below(4);
    const int default_at = dice_.Below(4);
    for (int at = 0; at < 3; ++at) {
      out_.Line(at == default_at ? "default: {"
                                 : Fill("case $0($1): {", {type.Name(), to_string(first ^ at)}));
      Block(depth - 1);
      out_.Line(dice_.Pick({"} break;", "}"}));
    }
    out_.Line("}");
  }

  Dice& dice_;
  ShaderWriter out_;
  ExpressionWriter& values_ = out_.expressions;
  std::string call_;
  int names_ = 0;
  bool is_in_loop_ = false;
};

}  // namespace

GeneratedShader GenerateProgram(Dice& dice) { return ProgramWriter(dice).Write(); }

}  // namespace glslang_ext::test
