// A user of libshaderc that expects the same of Google's library and of ours. It is standard C++,
// so that it runs wherever the library does.
//
//   shaderc_client ours|ours-without-tools|google   checks the library that the loader found
//   shaderc_client report FILE...                   prints each shader's status and counts

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <spirv/unified1/spirv.hpp>
#include <sstream>
#include <thread>
#include <utility>

#include "gtests/shaderc/calls.h"

#define EXPECT(...) Expect(__VA_ARGS__, __LINE__, #__VA_ARGS__)
#define WITH(option, ...) Set(shaderc_compile_options_set_##option __VA_OPT__(, ) __VA_ARGS__)

namespace glslang_ext::shaderc {
namespace {

using enum Status;
using Options = ClientOptions;

std::string Glsl(const std::string& declarations = "", const std::string& statements = "") {
  return "#version 460\n" + declarations + "\nvoid main() { " + statements + " }\n";
}

std::string Pragma(const std::string& stage) { return "#pragma shader_stage(" + stage + ")\n"; }

std::string WithoutSpaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

int ModelOf(const Reply& module) {
  const std::vector<OperandWords> entries = module.Find(spv::OpEntryPoint);
  return entries.size() == 1 ? static_cast<int>(entries[0][0]) : -1;
}

// Sorted.
OperandWords ValuesOf(spv::Decoration decoration, const Reply& module) {
  OperandWords values;
  for (const OperandWords& it : module.Find(spv::OpDecorate)) {
    if (it[1] == static_cast<uint32_t>(decoration)) values.push_back(it[2]);
  }
  std::sort(values.begin(), values.end());
  return values;
}

// An includer that logs its calls. A header's name is its key, after a slash.
struct Headers {
  Options Serve() { return Options().WITH(include_callbacks, Resolve, Release, this); }

  static IncludeResult* Resolve(void* user_data, const char* header, IncludeType type,
                                const char* includer, size_t depth) {
    Headers& self = *static_cast<Headers*>(user_data);
    const bool is_standard = type == IncludeType::kStandard;
    self.log += (is_standard ? "<" : "\"") + std::string(header) + ',' + includer + ',' +
                std::to_string(depth) + ' ';
    const auto file = self.files.find('/' + std::string(header));
    if (file == self.files.end()) return new IncludeResult{"", 0, "no such header", 14};
    return new IncludeResult{file->first.data(), file->first.size(), file->second.data(),
                             file->second.size()};
  }

  static void Release(void* user_data, IncludeResult* result) {
    static_cast<Headers*>(user_data)->log += '-' + std::string(result->name) + ' ';
    delete result;
  }

  std::map<std::string, std::string> files;
  std::string log;
};

class Checks : ClientCompiler {
 public:
  Checks(bool is_google, bool has_tools) : is_google_(is_google), has_tools_(has_tools) {}

  bool Pass() {
    Results();
    Counts();
    Kinds();
    Pragmas();
    MacrosAndClones();
    Includes();
    Targets();
    Versions();
    Bindings();
    CodeOptions();
    Limits();
    Threads();
    has_tools_ ? Tools() : AbsentTools();
    if (!is_google_) OnlyOurs();
    std::printf("%d of %d checks failed\n", failure_count_, check_count_);
    return failure_count_ == 0;
  }

 private:
  void Expect(bool holds, int line, const char* text) {
    ++check_count_;
    if (holds) return;
    ++failure_count_;
    std::printf("line %d: %s\n", line, text);
  }

  void Results() {
    const Reply module = Compile(Glsl());
    EXPECT(module.is_clean() && module.Word(0) == spv::MagicNumber);
    constexpr uint32_t kGooglesGenerator = 13;
    EXPECT((module.Word(2) >> 16 == kGooglesGenerator) == is_google_);

    // The length counts, and the entry point's name does not.
    const std::string text = Glsl() + "junk";
    const auto compile = [&](const char* name) {
      return Reply(shaderc_compile_into_spv(get(), text.data(), text.size() - 4, kVertex, name,
                                            "other", nullptr));
    };
    EXPECT(compile("a.glsl").bytes == module.bytes);
    EXPECT(compile(nullptr).is_one_error());

    unsigned version = 0;
    unsigned revision = 0;
    shaderc_get_spv_version(&version, &revision);
    EXPECT(version == 0x10600 && revision == 1);
    shaderc_result_release(nullptr);
    shaderc_compile_options_release(nullptr);
  }

  void Counts() {
    const Reply two = Compile(Glsl("", "a = 1;\nb = 2;"));
    EXPECT(two.Is(kCompilationError, 2) && two.bytes.empty());
    EXPECT(two.messages.starts_with("a.glsl:3: error: ") && two.Says("\na.glsl:4: error: "));
    EXPECT(std::count(two.messages.begin(), two.messages.end(), '\n') == 2);
    EXPECT(Compile("").is_one_error());
    EXPECT(Compile("#version 460\n").is_one_error());

    const std::string unknown = "#extension GL_NOT_known : warn";
    const std::string warns = Glsl(unknown);
    EXPECT(Compile(warns).Is(kSuccess, 0, 1) && Compile(warns).Says("a.glsl:2: warning: "));
    EXPECT(Compile(warns, kVertexByDefault).Is(kSuccess, 0, 1));
    EXPECT(Compile(Glsl(unknown, "a = 1;")).Is(kCompilationError, 1, 1));
    EXPECT(Compile(warns, kVertex, Options().WITH(warnings_as_errors)).is_one_error());
    EXPECT(Preprocess(warns, Options().WITH(warnings_as_errors)).is_clean());
    EXPECT(Compile(warns, kVertex, Options().WITH(suppress_warnings).WITH(warnings_as_errors))
               .is_clean());
    EXPECT(Compile(warns, kVertex, Options().WITH(warnings_as_errors).WITH(suppress_warnings))
               .is_clean());
  }

  void Kinds() {
    const std::string rays = "#extension GL_EXT_ray_tracing : require";
    const std::string meshes = "#extension GL_EXT_mesh_shader : require\n";
    const struct {
      const char* name;
      int forced, by_default;
      spv::ExecutionModel model;
      std::string declarations;
    } stages[] = {
        {"vertex", 0, 7, spv::ExecutionModelVertex},
        {"fragment", 1, 8, spv::ExecutionModelFragment},
        {"compute", 2, 9, spv::ExecutionModelGLCompute},
        {"geometry", 3, 10, spv::ExecutionModelGeometry,
         "layout(points) in; layout(points, max_vertices = 1) out;"},
        {"tesscontrol", 4, 11, spv::ExecutionModelTessellationControl, "layout(vertices = 3) out;"},
        {"tesseval", 5, 12, spv::ExecutionModelTessellationEvaluation, "layout(quads) in;"},
        {"raygen", 14, 20, spv::ExecutionModelRayGenerationKHR, rays},
        {"anyhit", 15, 21, spv::ExecutionModelAnyHitKHR, rays},
        {"closest", 16, 22, spv::ExecutionModelClosestHitKHR, rays},
        {"miss", 17, 23, spv::ExecutionModelMissKHR, rays},
        {"intersect", 18, 24, spv::ExecutionModelIntersectionKHR, rays},
        {"callable", 19, 25, spv::ExecutionModelCallableKHR, rays},
        {"task", 26, 28, spv::ExecutionModelTaskEXT, meshes},
        {"mesh", 27, 29, spv::ExecutionModelMeshEXT,
         meshes + "layout(points, max_vertices = 1, max_primitives = 1) out;"}};
    const Options options = Options().ForVulkan(3);
    for (const auto& [name, forced, by_default, model, declarations] : stages) {
      const int wanted = model;
      EXPECT(ModelOf(Compile(Glsl(declarations), ShaderKind{forced}, options)) == wanted);
      EXPECT(ModelOf(Compile(Glsl(declarations), ShaderKind{by_default}, options)) == wanted);
      EXPECT(ModelOf(Compile(Glsl(Pragma(name) + declarations), kInferred, options)) == wanted);
    }
    for (const int kind : {6, 13, 99})
      EXPECT(Compile(Glsl(), ShaderKind{kind}).Is(kInvalidStage, 0));
  }

  void Pragmas() {
    const std::string compute = Glsl(Pragma(" compute "));
    EXPECT(ModelOf(Compile(compute, kVertexByDefault)) == spv::ExecutionModelGLCompute);
    EXPECT(ModelOf(Compile(compute, kVertex)) == spv::ExecutionModelVertex);
    const std::string chosen = Glsl("#if FRAGMENT\n" + Pragma("fragment") + "#endif");
    EXPECT(Compile(chosen, kInferred, Options().Define("FRAGMENT", "1")).is_clean());
    EXPECT(Compile(chosen, kInferred, Options().Define("FRAGMENT", "0")).Is(kInvalidStage, 0));
    EXPECT(Compile(compute + Pragma("compute"), kInferred).is_clean());
    for (const std::string& wrong :
         {Glsl(Pragma("frag")), Glsl() + Pragma("vertex"), compute + Pragma("vertex")}) {
      const Reply reply = Compile(wrong, kVertexByDefault);
      EXPECT(reply.Is(kCompilationError, 0) && reply.Says("shader_stage"));
      EXPECT(Compile(wrong, kVertex).is_clean());
    }
    EXPECT(Compile(Glsl("#error stop"), kInferred).is_one_error());
  }

  void MacrosAndClones() {
    const std::string text = "#version 460\n[A|B|F(3)|__FILE__|VULKAN]\n";
    const auto expansion = [&](const Options& options) {
      const std::string lines = WithoutSpaces(Preprocess(text, options).bytes);
      return lines.starts_with("#version460\n") ? lines.substr(lines.find('[')) : lines;
    };
    auto first =
        std::make_unique<Options>(Options().Define("A", "0").Define("A", "1").Define("B", {}));
    Options second(shaderc_compile_options_clone(first->get()));
    second.Define("F(x)", "x * x");
    first->Define({"A and more", 1}, {"2 and more", 1});
    EXPECT(expansion(*first) == "[2||F(3)|\"a.glsl\"|100]\n");
    first.reset();
    EXPECT(expansion(second) == "[1||3*3|\"a.glsl\"|100]\n");
    EXPECT(expansion(Options(shaderc_compile_options_clone(nullptr))) ==
           "[A|B|F(3)|\"a.glsl\"|100]\n");
    EXPECT(Preprocess(Glsl("#error stop"), second).is_one_error());
  }

  void Includes() {
    Headers headers{{{"/a", "#include \"c\"\n"},
                     {"/b", ""},
                     {"/c", "const int c = 1;\n"},
                     {"/bad", "\nint x = y;\n"},
                     {"/stage", Pragma("compute")}}};
    const Options options(shaderc_compile_options_clone(headers.Serve().get()));
    const std::string text = Glsl("#include \"a\"\n#include <b>", "int x = c;");
    const std::string calls = "\"a,a.glsl,1 \"c,/a,2 -/c -/a <b,a.glsl,1 -/b ";
    const auto take_log = [&] { return std::exchange(headers.log, ""); };
    EXPECT(Compile(text, kVertex, options).is_clean() && take_log() == calls);
    const Reply preprocessed = Preprocess(text, options);
    EXPECT(preprocessed.Holds("#line 1 \"/c\"") && take_log() == calls);
    EXPECT(Compile(preprocessed.bytes).is_clean());
    EXPECT(Compile(text, kVertexByDefault, options).is_clean());
    EXPECT(take_log() == (is_google_ ? calls + calls : calls));
    if (has_tools_) {
      const std::string foreign =
          "#extension GL_AMD_gcn_shader : require\n#include \"a\"\n#include <b>";
      EXPECT(Compile(Glsl(foreign, "cubeFaceIndexAMD(vec3(c));"), kVertex, options).is_clean());
      EXPECT(take_log() == calls);
    }

    const Reply missing = Compile(Glsl("#include \"none\""), kVertex, options);
    EXPECT(missing.is_one_error() && missing.Says("a.glsl:2: error: ") &&
           missing.Says("no such header"));
    EXPECT(take_log() == "\"none,a.glsl,1 - <none,a.glsl,1 - ");
    EXPECT(Compile(Glsl("#include <bad>"), kVertex, options).Says("/bad:2: error: "));
    EXPECT(take_log() == "<bad,a.glsl,1 -/bad ");
    EXPECT(Compile(Glsl("#include <stage>"), kInferred, options).is_clean());
    EXPECT(Compile(Glsl("#include <b>")).is_one_error());
  }

  void Targets() {
    const auto compile = [&](const Options& options) { return Compile(Glsl(), kVertex, options); };
    const uint32_t versions[] = {0x10000, 0x10300, 0x10500, 0x10600, 0x10600, 0x10000};
    for (uint32_t minor = 0; minor < std::size(versions); ++minor) {
      EXPECT(compile(Options().ForVulkan(minor)).Word(1) == versions[minor]);
    }
    EXPECT(compile(Options()).Word(1) == 0x10000);
    EXPECT(compile(Options().WITH(target_spirv, 0x10400).ForVulkan(1)).Word(1) == 0x10400);
    EXPECT(compile(Options().WITH(target_spirv, 0x10700)).is_one_error());
    EXPECT(compile(Options().WITH(target_env, TargetApi::kVulkan, 450)).is_one_error());
    EXPECT(compile(Options().WITH(target_env, TargetApi::kOpenGl, 1 << 22)).is_one_error());
    EXPECT(compile(Options().WITH(target_env, TargetApi::kOpenGlCompatibility, 0)).is_one_error());
  }

  void Versions() {
    const auto parses = [](const char* text, int number, Profile profile) {
      int parsed_number = 0;
      Profile parsed_profile{-1};
      return shaderc_parse_version_profile(text, &parsed_number, &parsed_profile)
                 ? parsed_number == number && parsed_profile == profile
                 : number == 0;
    };
    using enum Profile;
    EXPECT(parses("450", 450, kNone) && parses("460core", 460, kCore));
    EXPECT(parses("310 es", 310, kEs) && parses("150compatibility", 150, kCompatibility));
    for (const char* wrong : {"", "es", "470", "450x", " 450", "-450"})
      EXPECT(parses(wrong, 0, kNone));

    const auto force = [](int number, Profile profile) {
      return Options().WITH(forced_version_profile, number, profile);
    };
    const Reply es = Compile("void main() {}", kVertex, force(310, kEs));
    EXPECT(es.is_clean() && es.Find(spv::OpSource) == std::vector<OperandWords>{{1, 310}});
    EXPECT(Compile(Glsl(), kVertex, force(460, kNone)).is_clean());
    EXPECT(Compile("/* */\n" + Glsl(), kVertex, force(450, kCore)).Is(kSuccess, 0, 1));
    EXPECT(Compile(Glsl(), kVertex, force(450, kCore).WITH(warnings_as_errors)).is_one_error());
    EXPECT(Compile(Glsl(), kVertex, force(450, kCore).WITH(suppress_warnings)).is_clean());
    for (const Options& wrong :
         {force(450, kEs), force(310, kNone), force(999, kNone), force(450, kCompatibility)}) {
      EXPECT(Compile("void main() {}", kVertex, wrong).is_one_error());
    }
  }

  void Bindings() {
    const std::string text = Glsl(
        "uniform sampler s; uniform texture2D t; uniform sampler2D c;"
        "layout(r32f) uniform image2D i; uniform U { float u; }; buffer B { float b; };"
        "layout(binding = 3) uniform X { float x; };",
        "b = x + u + texture(sampler2D(t, s), vec2(0)).x + texture(c, vec2(0)).x +"
        "imageLoad(i, ivec2(0)).x;");
    Options options;
    const auto bindings = [&] {
      return ValuesOf(spv::DecorationBinding, Compile(text, kFragment, options));
    };
    EXPECT(Compile(text, kFragment, options).Is(kCompilationError, 6));
    options.WITH(auto_bind_uniforms, true);
    EXPECT(bindings() == OperandWords{0, 1, 2, 3, 4, 5, 6});
    options.WITH(binding_base_for_stage, kFragment, UniformKind::kImage, 90);
    for (int kind = 0; kind < 6; ++kind)
      options.WITH(binding_base, UniformKind{kind}, 10 * kind + 10);
    EXPECT(bindings() == OperandWords{0, 10, 20, 30, 40, 43, 50});
    options.WITH(binding_base_for_stage, kFragment, UniformKind::kBuffer, 70)
        .WITH(binding_base_for_stage, kVertex, UniformKind::kSampler, 80)
        .WITH(hlsl_register_set_and_binding, "s", "2", "7")
        .WITH(hlsl_register_set_and_binding_for_stage, kFragment, "t", "2", "8")
        .WITH(hlsl_io_mapping, false)
        .WITH(hlsl_functionality1, true)
        .WITH(hlsl_16bit_types, true)
        .WITH(source_language, SourceLanguage::kGlsl);
    EXPECT(bindings() == OperandWords{0, 10, 20, 30, 50, 70, 73});
    EXPECT(Compile(text, kFragment, options.WITH(auto_bind_uniforms, false)).errors == 6);

    const std::string inputs = Glsl("in vec4 a, b;", "gl_Position = a + b;");
    EXPECT(Compile(inputs).status == kCompilationError);
    const Reply mapped = Compile(inputs, kVertex, Options().WITH(auto_map_locations, true));
    EXPECT(ValuesOf(spv::DecorationLocation, mapped) == OperandWords{0, 1});
  }

  void CodeOptions() {
    const std::string text = Glsl(
        "layout(binding = 5) uniform sampler2D unused; layout(location = 0) in vec4 v;"
        "vec4 Least() { return min(v, v.yzwx); }",
        "gl_Position = Least();");
    const auto compile = [&](const Options& options) { return Compile(text, kVertex, options); };
    const Reply plain = compile(Options());
    EXPECT(plain.Has(spv::OpName) && plain.Has(spv::OpFunctionCall));
    EXPECT(!plain.Has(spv::OpLine) && !plain.Has(spv::OpFNegate));
    EXPECT(compile(Options().WITH(invert_y, true)).Has(spv::OpFNegate));
    constexpr uint32_t kFMin = 37;
    constexpr uint32_t kNMin = 79;
    EXPECT(plain.Find(spv::OpExtInst).at(0)[3] == kFMin);
    EXPECT(compile(Options().WITH(nan_clamp, true)).Find(spv::OpExtInst).at(0)[3] == kNMin);
    const Reply debug = compile(Options().WITH(generate_debug_info));
    EXPECT(debug.Has(spv::OpLine) && debug.Holds("a.glsl") && debug.Holds("return min"));
    for (const auto level : {OptimizationLevel::kSize, OptimizationLevel::kPerformance}) {
      const auto optimizing = [level] { return Options().WITH(optimization_level, level); };
      const Reply small = compile(optimizing());
      EXPECT(small.is_clean() && !small.Has(spv::OpName) && !small.Has(spv::OpFunctionCall));
      EXPECT(ValuesOf(spv::DecorationBinding, small).empty());
      EXPECT(ValuesOf(spv::DecorationBinding,
                      compile(optimizing().WITH(preserve_bindings, true))) == OperandWords{5});
      EXPECT(compile(optimizing().WITH(generate_debug_info)).Has(spv::OpName));
      EXPECT(compile(optimizing().WITH(max_id_bound, 10)).status == kCompilationError);
      EXPECT(compile(optimizing().WITH(optimization_level, OptimizationLevel::kZero)).bytes ==
             plain.bytes);
    }
  }

  void Limits() {
    const auto holds = [&](const std::string& condition, const Options& options) {
      return Compile(Glsl("int check[" + condition + " ? 1 : -1];"), kCompute, options).is_clean();
    };
    EXPECT(holds("gl_MaxDrawBuffers == 8 && gl_MaxVertexAttribs == 16", Options()));
    const std::pair<int, const char*> limits[] = {
        {4, "gl_MaxVertexAttribs"},       {11, "gl_MaxDrawBuffers"},
        {17, "gl_MinProgramTexelOffset"}, {24, "gl_MaxComputeWorkGroupSize.y"},
        {61, "gl_MaxPatchVertices"},      {82, "gl_MaxSamples"}};
    for (const auto& [number, name] : limits) {
      EXPECT(holds(name + std::string(" == 77"),
                   Options().WITH(limit, number, 1).WITH(limit, number, 77)));
    }
    const std::string wide = Glsl("layout(local_size_x = 8) in;");
    EXPECT(Compile(wide, kCompute, Options().WITH(limit, 23, 4)).is_one_error());
    EXPECT(Compile(wide, kCompute, Options().WITH(limit, 999, 4)).is_clean());
  }

  // They share the compiler and the options. With tools, every other thread needs glslang.
  void Threads() {
    const Options options = Options().Define("TWO", "2.0");
    const auto compile = [&](size_t i) {
      const bool is_foreign = has_tools_ && i % 2 == 1;
      return Compile(Glsl(is_foreign ? "#extension GL_AMD_gcn_shader : require" : "",
                          "gl_PointSize = TWO * " + std::to_string(i) +
                              (is_foreign ? " + cubeFaceIndexAMD(vec3(1));" : ";")),
                     kVertex, options)
          .bytes;
    };
    std::vector<std::vector<std::string>> modules(8);
    std::vector<std::thread> threads;
    threads.reserve(modules.size());
    for (size_t i = 0; i < modules.size(); ++i) {
      threads.emplace_back([&, i] {
        for (int round = 0; round < 20; ++round) modules[i].push_back(compile(i));
      });
    }
    for (std::thread& thread : threads) thread.join();
    for (size_t i = 0; i < modules.size(); ++i) {
      EXPECT(!modules[i][0].empty() && modules[i] == std::vector(20, compile(i)));
    }
  }

  void Tools() {
    const Reply text = Compile(Glsl(), kVertex, Options(), shaderc_compile_into_spv_assembly);
    EXPECT(text.bytes.starts_with("; SPIR-V\n") && text.bytes.ends_with("  OpFunctionEnd\n"));
    EXPECT(text.Holds("OpEntryPoint Vertex %main \"main\""));
    EXPECT(Assemble(text.bytes).bytes.size() == Compile(Glsl()).bytes.size());
    EXPECT(Compile("", kVertex, Options(), shaderc_compile_into_spv_assembly).is_one_error());
    const Reply type = Assemble("%7 = OpTypeVoid");
    EXPECT(type.Word(1) == 0x10000 && type.Find(spv::OpTypeVoid) == std::vector<OperandWords>{{1}});
    EXPECT(Assemble("OpNone").Is(kInvalidAssembly, 1) && Assemble("OpNone").Says("OpNone"));
    EXPECT(Assemble({}).status == kInvalidAssembly);

    const std::string loose = Glsl("uniform float u;", "gl_PointSize = u + gl_VertexID;");
    Options options = Options().WITH(auto_bind_uniforms, true).WITH(auto_map_locations, true);
    EXPECT(Compile(loose, kVertex, options).status == kCompilationError);
    EXPECT(Compile(loose, kVertex, options.WITH(vulkan_rules_relaxed, true)).is_clean());
    options.WITH(vulkan_rules_relaxed, false).WITH(target_env, TargetApi::kOpenGl, kOpenGl45);
    EXPECT(Compile(loose, kVertex, options).is_clean());
    EXPECT(Compile(Glsl(Pragma("compute")), kInferred, options).is_clean());

    options.WITH(forced_version_profile, 450, Profile::kCore);
    const Reply two = Compile("#version 310 es\nvoid main() { a;\nb; }", kVertex, options);
    EXPECT(two.Is(kCompilationError, 2, 1) && two.Says("a.glsl:3: error: "));
    options.WITH(forced_version_profile, 310, Profile::kEs);
    EXPECT(Compile("void main() {}", kVertex, options).is_clean());

    const std::string block =
        Glsl("layout(binding = 0) buffer B { float a; vec3 b; };", "a = b.x;");
    const auto is_packed = [](const OperandWords& it) {
      return it[2] == spv::DecorationOffset && it[3] == 4;
    };
    const auto members =
        Compile(block, kCompute, Options().WITH(hlsl_offsets, true)).Find(spv::OpMemberDecorate);
    EXPECT(std::any_of(members.begin(), members.end(), is_packed));

    const std::string separate =
        Glsl("layout(binding = 0) uniform texture2D t; layout(binding = 1) uniform sampler s;",
             "gl_Position = textureLod(sampler2D(t, s), vec2(0), 0);");
    const Reply combined =
        Compile(separate, kVertex, Options().WITH(auto_combined_image_sampler, true));
    EXPECT(ValuesOf(spv::DecorationBinding, combined) == OperandWords{0});
  }

  void AbsentTools() {
    for (const Reply& reply : {Assemble("OpNop"), Compile(Glsl(), kVertex, Options(),
                                                          shaderc_compile_into_spv_assembly)}) {
      EXPECT(reply.Is(kInternalError, 1) &&
             (reply.Says("SPIRV-Tools") || reply.Says("spirv-tools")));
    }
    const Reply relaxed = Compile(Glsl(), kVertex, Options().WITH(vulkan_rules_relaxed, true));
    EXPECT(relaxed.Is(kInternalError, 1) && relaxed.Says("went to glslang"));
  }

  void OnlyOurs() {
    const Reply hlsl = Compile("float4 main() : SV_Position { return 0; }", kVertex,
                               Options().WITH(source_language, SourceLanguage::kHlsl));
    EXPECT(hlsl.is_one_error() && hlsl.Says("HLSL is not supported"));

    // Up to the limits on nesting and past them. The test gives this thread a stack of 1 MiB.
    const auto nest = [](int depth, const char* before, const char* inside, const char* after) {
      std::string text = inside;
      for (int i = 0; i < depth; ++i) text = before + text + after;
      return text;
    };
    const Options options = Options().WITH(optimization_level, OptimizationLevel::kPerformance);
    for (const int depth : {250, 2000}) {
      for (const std::string& statement :
           {"x = " + nest(depth, "sin(", "x", ")") + ';',
            "x = " + nest(depth, "F(", "x", ")") + ';', nest(depth, "if (x > 0) ", "x = 1;", ""),
            nest(depth, "while (x > 0) ", "--x;", ""),
            "x = " + nest(2 * depth, "", "x", ".x") + ';'}) {
        const Reply reply =
            Compile(Glsl("#define F(a) a\nshared float x;", statement), kCompute, options);
        EXPECT(depth < 256 ? reply.is_clean()
                           : reply.status == kCompilationError && reply.Says("limit"));
      }
    }
  }

  const bool is_google_;
  const bool has_tools_;
  int check_count_ = 0;
  int failure_count_ = 0;
};

// For Vulkan 1.3. The stage is that of the suffix, unless a pragma says otherwise.
void Report(const std::string& path) {
  const std::map<std::string, int> kinds = {
      {"vert", 7},  {"frag", 8},   {"comp", 9},   {"geom", 10},  {"tesc", 11},
      {"tese", 12}, {"rgen", 20},  {"rahit", 21}, {"rchit", 22}, {"rmiss", 23},
      {"rint", 24}, {"rcall", 25}, {"task", 26},  {"mesh", 27}};
  const auto kind = kinds.find(path.substr(path.rfind('.') + 1));
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  const Reply reply = ClientCompiler().Compile(
      text.str(), kind == kinds.end() ? kInferred : ShaderKind{kind->second},
      Options().ForVulkan(3));
  std::printf("%s: status %d, %d errors, %d warnings\n", path.c_str(),
              static_cast<int>(reply.status), static_cast<int>(reply.errors),
              static_cast<int>(reply.warnings));
}

}  // namespace
}  // namespace glslang_ext::shaderc

int main(int argc, char** argv) {
  using namespace glslang_ext::shaderc;
  const std::string_view mode = argc > 1 ? argv[1] : "";
  if (mode == "report") {
    const ClientCompiler keeps_tables_alive;
    std::for_each(argv + 2, argv + argc, Report);
    return EXIT_SUCCESS;
  }
  if (mode != "ours" && mode != "ours-without-tools" && mode != "google") {
    std::fputs("usage: shaderc_client ours|ours-without-tools|google|report [FILE]...\n", stderr);
    return 2;
  }
  return Checks(mode == "google", mode != "ours-without-tools").Pass() ? EXIT_SUCCESS
                                                                       : EXIT_FAILURE;
}
