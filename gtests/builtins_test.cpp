// Whatever the tables of built-ins offer must compile to a valid module, in every stage that has
// it.

#include <gmock/gmock.h>

#include <map>

#include "glslang-ext/builtins/functions.h"
#include "glslang-ext/builtins/keywords.h"
#include "glslang-ext/builtins/variables.h"
#include "gtests/support/front_end.h"
#include "gtests/support/modules.h"

namespace glslang_ext::test {
namespace {

constexpr Target kTargets[] = {{.vulkan_minor = 1, .spirv_minor = 4, .is_explicit = true},
                               kVulkan13};

std::string Preamble(Stage stage) {
  // Named, these two would refuse what is fine without them.
  constexpr ExtensionSet kDemanding =
      Extension::kComputeShaderDerivatives | Extension::kShaderTileImage;
  std::string text = "#version 460\n#extension all : warn\n";
  for (int i = 1; i < kExtensionCount; ++i) {
    const auto extension = static_cast<Extension>(i);
    if (ToString(extension).empty() || kDemanding.Has(extension)) continue;
    const bool is_misplaced = extension == Extension::kMeshShader &&
                              (Bit(stage) & (kTaskStage | kMeshStage | kFragmentStage)) == 0;
    if (!is_misplaced) text.append("#extension ").append(ToString(extension)).append(" : enable\n");
  }
  switch (stage) {
    case Stage::kTessControl: return text + "layout(vertices = 3) out;\n";
    case Stage::kTessEvaluation: return text + "layout(triangles) in;\n";
    case Stage::kGeometry:
      return text + "layout(points) in; layout(points, max_vertices = 1) out;\n";
    case Stage::kMesh:
      return text + "layout(triangles, max_vertices = 3, max_primitives = 1) out;\n";
    default: return text;
  }
}

Stage FirstStage(StageSet stages) {
  return static_cast<Stage>(
      std::countr_zero<StageSet>((stages & kFragmentStage) != 0 ? kFragmentStage : stages));
}

void ExpectValid(const std::string& source, Stage stage) {
  for (const Target target : kTargets) {
    const FrontEndResult result = Translate(source, {stage, target, true, true});
    ASSERT_FALSE(result.module.empty()) << result.text;
    EXPECT_EQ(OurComplaint(result.module, false), "") << ToString(stage);
  }
}

// Writes one call of each overload that it is given, in a shader for each stage.
class CallWriter {
 public:
  void Add(const Signature& signature) {
    const BuiltinFunction& function = *signature.function;
    Shader& shader = shaders_[FirstStage(function.availability.stages & signature.extra.stages)];
    std::string call = std::string(function.name) + '(';
    for (uint32_t i = 0; i < signature.count; ++i)
      call += (i == 0 ? "" : ", ") + Argument(shader, signature, i);
    const bool has_result = !signature.result->Is(TypeKind::kVoid);
    // Last, as it ends the shader.
    (function.lowering.form == Form::kEmitMeshTasks ? shader.ending : shader.body) +=
        (has_result ? Declare(shader, "", signature.result) + " = " : "") + call + ");\n";
    ++count_;
  }

  void CompileAll() const {
    EXPECT_GT(count_, 1500) << "the sweep has lost its subjects";
    for (const auto& [stage, shader] : shaders_)
      ExpectValid(Preamble(stage) + shader.globals + "void main() {\n" + shader.body +
                      shader.ending + "}\n",
                  stage);
  }

 private:
  struct Shader {
    std::string globals, body, ending;
    std::map<std::string, std::string> names;
  };

  static std::string Declare(Shader& shader, const std::string& before, const Type* type,
                             const std::string& after = "") {
    std::string& name = shader.names[before + ToString(type)];
    if (name.empty()) {
      name = "v" + std::to_string(shader.names.size());
      const std::string head =
          before.ends_with("buffer ") ? before + "Block_" + name + " { " : before;
      shader.globals += head + ToString(type) + ' ' + name + ";" + after + '\n';
    }
    return name;
  }

  static std::string DeclareOpaque(Shader& shader, const Type* type) {
    if (type->Contains(kRayStates)) return Declare(shader, "", type);
    if (type->Is(TypeKind::kAttachment))
      return Declare(
          shader,
          "layout(location = " + std::to_string(static_cast<int>(type->scalar)) + ") tileImageEXT ",
          type);
    if (type->Is(TypeKind::kSubpassInput))
      return Declare(
          shader, "layout(input_attachment_index = " + std::to_string(type->index) + ") uniform ",
          type);
    if (!type->Is(TypeKind::kStorageImage)) return Declare(shader, "uniform ", type);
    const std::string format = 'r' + std::to_string(WidthOf(type->scalar)) +
                               (IsFloating(type->scalar) ? "f"
                                : IsSigned(type->scalar) ? "i"
                                                         : "ui");
    return Declare(shader, "layout(" + format + ") uniform ", type);
  }

  static std::string Argument(Shader& shader, const Signature& signature, uint32_t i) {
    const auto [type, passing, role] = signature.parameters[i];
    const bool is_barrier = signature.function->lowering.form == Form::kScopedBarrier;
    if (type->Is(TypeKind::kStorageImage) && signature.result->Contains(kHalves))
      return Declare(
          shader,
          signature.result->rows == 2 ? "layout(rg16f) uniform " : "layout(rgba16f) uniform ",
          type);
    if (type->Contains(kOpaques)) return DeclareOpaque(shader, type);
    if (passing == Passing::kMemory) return Declare(shader, "buffer ", type, " };");
    if (passing == Passing::kInterpolant)
      return Declare(shader, type->scalar == Scalar::kDouble ? "flat in " : "in ", type);
    if (role == Role::kScope) return "gl_ScopeSubgroup";
    if (role == Role::kStorageSemantics) return is_barrier ? "gl_StorageSemanticsBuffer" : "0";
    if (role == Role::kSemantics && signature.function->name.ends_with("Wait"))
      return "gl_SemanticsAcquire";
    if (role == Role::kSemantics) return is_barrier ? "gl_SemanticsRelease" : "0";
    if (role == Role::kOffsets) return "ivec2[](ivec2(0), ivec2(1), ivec2(2), ivec2(3))";
    if (IsLocation(role)) {
      const std::string storage = role == Role::kPayload        ? "rayPayloadEXT"
                                  : role == Role::kCallableData ? "callableDataEXT"
                                  : signature.function->name.ends_with("NV")
                                      ? "hitObjectAttributeNV"
                                      : "hitObjectAttributeEXT";
      Declare(shader, "layout(location = 1) " + storage + ' ', type);
    }
    const bool is_lane = signature.function->name.ends_with("Broadcast") && i == 1;
    return passing == Passing::kConstant || is_lane ? ToString(type) + "(1)"
                                                    : Declare(shader, "", type);
  }

  std::map<Stage, Shader> shaders_;
  size_t count_ = 0;
};

class BuiltinFunctionTest : public ::testing::Test {
 protected:
  void AddOverloadsFor(const BuiltinFunction& function, const std::vector<const Type*>& arguments) {
    std::vector<Signature> overloads;
    AddOverloads(function, arguments, kAllScalars | kEncodedFloats, types, overloads);
    for (const Signature& signature : overloads) writer.Add(signature);
  }

  // Vulkan has no rectangle images.
  std::vector<const Type*> ImageTypes() {
    NameTable names(arena);
    std::vector<const Type*> images;
    for (const std::string prefix : {"", "i", "u", "i64"}) {
      for (const char* stem : {"sampler", "texture", "image", "subpassInput"}) {
        for (const char* shape : {"", "MS", "1D", "2D", "3D", "Cube", "Buffer", "2DMS", "1DArray",
                                  "2DArray", "CubeArray", "2DMSArray"}) {
          for (const char* suffix : {"", "Shadow"}) {
            if (const Type* type =
                    Classify(names.Intern(prefix + stem + shape + suffix), types).type)
              images.push_back(type);
          }
        }
      }
    }
    return images;
  }

  Arena arena;
  TypeTable types{arena};
  CallWriter writer;
};

TEST_F(BuiltinFunctionTest, EveryGenericOverloadIsValid) {
  for (const std::span<const BuiltinFunction> table : BuiltinFunctionTables()) {
    for (const BuiltinFunction& function : table) {
      if (function.lowering.form >= Form::kPrintf) continue;
      const auto count = [&](auto is_counted) {
        return std::count_if(function.parameters.begin(), function.parameters.end(), is_counted);
      };
      const size_t parameters =
          count([](Pattern pattern) { return pattern.shape != Pattern::kAbsent; });
      AddOverloadsFor(function, std::vector(parameters, types.Float()));
      if (count([](Pattern pattern) {
            return pattern.shape >= Pattern::kGeneric && pattern.shape <= Pattern::kRow;
          }) > 0) {
        AddOverloadsFor(function, std::vector(parameters, types.Basic(Scalar::kFloat, 4, 3)));
        if (function.parameters[0].passing != Passing::kIn) continue;
        for (const bool is_cooperative : {false, true}) {
          const Type* vector = types.Vector(Scalar::kFloat, {5}, is_cooperative);
          AddOverloadsFor(function, std::vector(parameters, vector));
        }
      }
    }
  }
  writer.CompileAll();
}

TEST_F(BuiltinFunctionTest, EveryImageOverloadIsValid) {
  const std::vector<const Type*> images = ImageTypes();
  for (const std::span<const BuiltinFunction> table : BuiltinFunctionTables()) {
    for (const BuiltinFunction& function : table) {
      if (function.lowering.form < Form::kSample) continue;
      for (const Type* image : images) AddOverloadsFor(function, {image});
    }
  }
  writer.CompileAll();
}

TEST(BuiltinVariableTest, EachIsValidInEachOfItsStages) {
  for (int index = 0; index <= static_cast<int>(Stage::kCallable); ++index) {
    const auto stage = static_cast<Stage>(index);
    std::string body;
    for (const BuiltinVariable& row : BuiltinVariables()) {
      const bool is_other_primitive =
          row.name == "gl_PrimitivePointIndicesEXT" || row.name == "gl_PrimitiveLineIndicesEXT";
      if ((row.availability.stages & Bit(stage)) == 0 || row.built_in == kPlainOutput ||
          is_other_primitive)
        continue;
      std::string place = std::string(row.name) + (row.type.length != 0 ? "[0]" : "");
      if (row.home == BuiltinHome::kPerPrimitive) place.insert(0, "gl_MeshPrimitivesEXT[0].");
      if (row.home == BuiltinHome::kPerVertex && stage == Stage::kMesh)
        place.insert(0, "gl_MeshVerticesEXT[0].");
      if (row.home == BuiltinHome::kPerVertex && stage == Stage::kTessControl)
        place.insert(0, "gl_out[gl_InvocationID].");
      Arena arena;
      const std::string type =
          ToString(TypeTable(arena).Basic(row.type.scalar, row.type.rows, row.type.columns));
      body += row.home == BuiltinHome::kInput ? "{ " + type + " copy = " + place + "; }\n"
                                              : place + " = " + type + "(0);\n";
    }
    ExpectValid(Preamble(stage) + "void main() {\n" + body + "}\n", stage);
  }
}

}  // namespace
}  // namespace glslang_ext::test
