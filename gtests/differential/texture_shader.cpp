#include "gtests/differential/generated_shader.h"
#include "gtests/differential/text.h"
#include "gtests/differential/texture_kinds.h"

namespace glslang_ext::test {
namespace {

using std::to_string;

// Writes calls on one texture. The input `p` runs from about 0.1 to 0.9 over the pixels.
class TextureCalls {
 public:
  TextureCalls(const TextureKind& kind, ShaderWriter& out, Dice& dice)
      : kind_(kind), out_(out), dice_(dice) {
    const std::string type =
        Fill("$0sampler$1$2", {kind_.prefix, kind_.suffix, kind_.is_shadow() ? "Shadow" : ""});
    if (dice.Percent(40)) {
      out.DeclareResource("combined", kFirstFreeBinding, "layout($1) uniform " + type + " $0;",
                          false);
      sampler_ = "combined";
      return;
    }
    const bool may_be_in_heap = dice.Percent(60);
    out.DeclareResource(
        "image", kFirstFreeBinding,
        Fill("layout($0) uniform $1texture$2 $3;", {"$1", kind_.prefix, kind_.suffix, "$0$2"}),
        may_be_in_heap);
    out.DeclareResource("state", kFirstFreeBinding, "layout($1) uniform sampler $0$2;",
                        may_be_in_heap);
    sampler_ = type + "(image, state)";
  }

  void PutOne() {
    const int choice = dice_.Below(10);
    if (choice == 0) return PutQuery();
    if (choice == 1 && !kind_.is_shadow() && !kind_.is_cube()) return PutFetch();
    if (choice < 4 && kind_.shape.kind != ImageKind::k3d) return PutGather();
    PutSample();
  }

 private:
  int Coordinates() const { return kind_.dimensions() + (kind_.is_array() ? 1 : 0); }

  GlslType Texel() const { return GlslType::Named(kind_.prefix + std::string("vec4")); }

  std::string Floats(int count, const char* scale) {
    std::string swizzle(count, ' ');
    for (char& letter : swizzle) letter = "xyzw"[dice_.Below(4)];
    return Fill("p.$0 * $1", {swizzle, scale});
  }

  std::string Position(int count) {
    return Floats(count, dice_.Pick({"0.5", "1.1", "2.3"})) + (kind_.is_cube() ? " - 0.4" : "");
  }

  std::string Offset(int count) {
    std::vector<std::string> steps(count);
    for (std::string& step : steps) step = to_string(dice_.Between(-3, 3));
    return Fill("ivec$0($1)", {to_string(count), Join(steps)});
  }

  void Put(const std::string& function, std::vector<std::string> arguments, const GlslType& type) {
    arguments.insert(arguments.begin(), sampler_);
    out_.Put({Fill("$0($1)", {function, Join(arguments)}), type}, /*is_exact=*/false);
  }

  void PutSample() {
    const bool projects = !kind_.is_array() && !kind_.is_cube() && dice_.Percent(35);
    const std::string level = dice_.Pick({"", "", "Lod", "Grad"});
    const bool has_offset = !kind_.is_cube() && dice_.Percent(40);
    int size = Coordinates() + (kind_.is_shadow() ? 1 : 0);
    if (projects) size = dice_.Between(size + 1, 4);
    std::vector<std::string> arguments = {Position(size)};
    if (level == "Lod") arguments.push_back(Floats(1, "3.0"));
    if (level == "Grad") {
      for (const char* scale : {"0.3", "0.6"})
        arguments.push_back(Floats(kind_.dimensions(), scale));
    }
    if (has_offset) arguments.push_back(Offset(kind_.dimensions()));
    if (level.empty() && dice_.Percent(50)) arguments.push_back(Floats(1, "2.5") + " - 1.0");
    Put(Fill("texture$0$1$2", {projects ? "Proj" : "", level, has_offset ? "Offset" : ""}),
        arguments, kind_.is_shadow() ? GlslType() : Texel());
  }

  void PutGather() {
    const std::string offsets = kind_.is_cube() ? "" : dice_.Pick({"", "Offset", "Offsets"});
    std::vector<std::string> arguments = {Position(Coordinates())};
    if (kind_.is_shadow()) arguments.push_back(Floats(1, "1.0"));
    if (offsets == "Offset")
      arguments.push_back(dice_.Percent(50) ? Offset(2) : "noise[0].xy >> 29");
    if (offsets == "Offsets") {
      arguments.push_back(
          Fill("ivec2[]($0, $1, $2, $3)", {Offset(2), Offset(2), Offset(2), Offset(2)}));
    }
    if (!kind_.is_shadow() && dice_.Percent(60)) arguments.push_back(to_string(dice_.Below(4)));
    Put("textureGather" + offsets, arguments, Texel());
  }

  // Within level 1, which is 4 by 4, and within three layers.
  void PutFetch() {
    const bool has_offset = dice_.Percent(50);
    std::vector<std::string> arguments = {
        Fill("ivec$0($1)", {to_string(Coordinates()), Floats(Coordinates(), "3.0")}),
        dice_.Pick({"0", "1", "noise[1].x & 1"})};
    if (has_offset)
      arguments.emplace_back(kind_.dimensions() == 2 ? "ivec2(1, 0)" : "ivec3(0, 1, 1)");
    Put(has_offset ? "texelFetchOffset" : "texelFetch", arguments, Texel());
  }

  void PutQuery() {
    switch (dice_.Below(3)) {
      case 0: return Put("textureQueryLevels", {}, {GlslScalar::kInt});
      case 1:
        return Put("textureQueryLod", {Position(kind_.dimensions())}, {GlslScalar::kFloat, 2});
      default:
        Put("textureSize", {"noise[1].y & 3"},
            {GlslScalar::kInt, kind_.is_cube() ? 2 : Coordinates()});
    }
  }

  const TextureKind& kind_;
  ShaderWriter& out_;
  Dice& dice_;
  std::string sampler_;
};

constexpr const char* kFragmentFunctions[] = {
    "dFdx(p * p.yzwx)",          "dFdy(p * p.yzwx)",
    "fwidth(p * p.yzwx)",        "dFdxFine(p * p.yzwx)",
    "dFdyFine(p * p.yzwx)",      "fwidthFine(p * p.yzwx)",
    "dFdxCoarse(p * p.yzwx)",    "dFdyCoarse(p * p.yzwx)",
    "fwidthCoarse(p * p.yzwx)",  "interpolateAtCentroid(p)",
    "interpolateAtSample(p, 0)", "interpolateAtOffset(p, vec2(0.25, -0.125))"};

}  // namespace

GeneratedShader GenerateTextureShader(Dice& dice) {
  ShaderWriter out(dice, Stage::kFragment);
  out.Require("EXT_texture_shadow_lod");
  out.Line("layout(location = 0) in vec4 p;");
  const int kind = dice.Below(std::size(kTextureKinds));
  TextureCalls calls(kTextureKinds[kind], out, dice);
  out.Line("void main() {");
  out.Line("lane = uint(gl_FragCoord.y) * 4u + uint(gl_FragCoord.x);");
  for (int count = 0; count < 2; ++count) calls.PutOne();
  out.Put({dice.Pick(kFragmentFunctions), {GlslScalar::kFloat, 4}}, /*is_exact=*/false);
  out.Line("}");
  GeneratedShader shader = out.Finish();
  shader.texture_kind = kind;
  return shader;
}

}  // namespace glslang_ext::test
