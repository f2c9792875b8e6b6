#include "gtests/differential/qualifier_shaders.h"

#include <span>

#include "gtests/differential/text.h"

namespace glslang_ext::test {
namespace {

// GLSL in terms of four macros: a T from SOURCE meets the qualifier Q on its way to USE().
struct Path {
  std::string name;
  std::string globals;
  std::string statements;
  bool ends_qualifier = false;  // The value is copied into something that lacks Q.
};

const Path kValuePaths[] = {
    {"variable", "", "Q T v = SOURCE; USE(v);"},
    {"assigned variable", "", "Q T v; v = SOURCE; USE(v);"},
    {"copy", "", "Q T v = SOURCE; T copy = v; USE(copy);", true},
    {"from a copy", "", "T origin = SOURCE; Q T v = origin; USE(v);"},
    {"global", "Q T v;", "v = SOURCE; USE(v);"},
    {"member", "struct S { Q T m; };", "S s; s.m = SOURCE; USE(s.m);"},
    {"struct", "struct S { T m; };", "Q S s; s.m = SOURCE; USE(s.m);"},
    {"element", "", "Q T v[2]; v[which] = SOURCE; USE(v[which]);"},
    {"parameter", "void f(Q T p) { USE(p); }", "f(SOURCE);"},
    {"argument", "void f(T p) { USE(p); }", "Q T v = SOURCE; f(v);", true},
    {"out parameter", "void f(Q out T p) { p = SOURCE; USE(p); }", "T v; f(v);"},
    {"out argument", "void f(out T p) { p = SOURCE; }", "Q T v; f(v); USE(v);"},
    {"inout argument", "void f(inout T p) {}", "Q T v = SOURCE; f(v); USE(v);"},
    {"return", "Q T f() { return SOURCE; }", "USE(f());"},
    {"returned variable", "T f() { Q T v = SOURCE; return v; }", "USE(f());", true},
    {"constructor", "", "Q T v = T(SOURCE); USE(T(v));", true},
    {"struct constructor", "struct S { Q T m; };", "S s = S(SOURCE); USE(s.m);"},
    {"array constructor", "", "Q T v[1] = T[1](SOURCE); USE(v[0]);"},
    {"initializer list", "struct S { T m; };", "Q S s = {SOURCE}; USE(s.m);"},
    {"?:", "", "Q T v = which > 0 ? SOURCE : SOURCE; USE((which > 1 ? v : v));"},
    {"comma", "", "Q T v = (which, SOURCE); USE((which, v));"},
    {"assignment", "", "Q T v; USE((v = SOURCE));"},
};

const Path kBlockPaths[] = {
    {"block member", "layout(binding = 20) buffer H { Q T m; } h;", "h.m = SOURCE; USE(h.m);"},
    {"block", "layout(binding = 20) Q buffer H { T m; } h;", "h.m = SOURCE; USE(h.m);"},
};

const Path kInterfacePaths[] = {
    {"output", "layout(location = 1) Q out T o;", "o = SOURCE; USE(o);"},
    {"input", "layout(location = 1) Q flat in T i;", "USE(i);"},
    {"uniform", "layout(binding = 20) uniform H { Q T m; } h;", "USE(h.m);"},
};

// SOURCE is an element of `all`, an array of handles that has Q as well.
const Path kHandlePaths[] = {
    {"element", "", "USE(SOURCE);"},
    {"parameter", "void f(Q T p) { USE(p); }", "f(SOURCE);"},
    {"two parameters", "void g(Q T q) { USE(q); } void f(Q T p) { g(p); }", "f(SOURCE);"},
    {"array parameter", "void f(Q T p[4]) { USE(p[INDEX]); }", "f(all);"},
};

const Path kNonUniformHandlePaths[] = {
    {"cast", "", "USE(nonuniformEXT(all[which]));"},
    {"cast argument", "void f(T p) { USE(p); }", "f(nonuniformEXT(all[which]));"},
    {"cast parameter", "void f(T p) { USE(nonuniformEXT(p)); }", "f(all[which]);"},
    {"qualified parameter", "void f(nonuniformEXT T p) { USE(p); }", "f(all[which]);"},
};

struct Resource {
  std::string name;
  std::string layout;
  std::string type;
  std::string use;  // Of `x`.
};

// These have no format, which glslang would want on each parameter too.
const Resource kImages[] = {
    {"image", "", "uimage2D", "imageStore(x, ivec2(0), imageLoad(x, ivec2(1)))"},
    {"read image", "", "image2D", "result = imageLoad(x, ivec2(0))"},
    {"written image", "", "image2D", "imageStore(x, ivec2(0), vec4(0))"},
    {"texel buffer", "", "imageBuffer", "imageStore(x, 0, imageLoad(x, 1))"},
};

const Resource kReadResources[] = {
    {"sampling", "", "sampler2D", "result = texture(x, vec2(0)) + textureGather(x, vec2(0))"},
    {"fetch", "", "sampler2D", "result = texelFetch(x, textureSize(x, 0), textureQueryLevels(x))"},
    {"shadow", "", "sampler2DShadow", "result.r = texture(x, textureQueryLod(x, vec2(0)).xyx)"},
    {"texture", "", "texture2D", "result = texture(sampler2D(x, one_sampler), vec2(0))"},
    {"texture fetch", "", "texture2D",
     "result = texelFetch(sampler2D(x, one_sampler), textureSize(sampler2D(x, one_sampler), 0), "
     "0)"},
    {"image size", "", "image2D", "result.xy = imageSize(x)"},
    {"samplerless", "", "texture2D", "result = texelFetch(x, textureSize(x, 0), 0)"},
    {"sampler", "", "sampler", "result = texture(sampler2D(one_texture, x), vec2(0))"},
    {"uniform texels", "", "samplerBuffer", "result = texelFetch(x, 0)"},
    {"attachment", ", input_attachment_index = 0", "subpassInput", "result = subpassLoad(x)"},
};

const Resource kImageAtomic = {"image atomic", ", r32ui", "uimage2D",
                               "imageAtomicAdd(x, ivec2(0), 1u)"};

const Resource kBlocks[] = {
    {"uniform buffer", "", "uniform Data { vec4 v; }", "result = x.v"},
    {"storage buffer", "", "buffer Data { uint n; uint rest[]; }",
     "x.n = atomicAdd(x.rest[x.rest.length() - 1], x.n)"},
};

const std::string kMemoryQualifiers[] = {
    "coherent",          "volatile",        "restrict",       "readonly",
    "writeonly",         "nonprivate",      "devicecoherent", "queuefamilycoherent",
    "workgroupcoherent", "subgroupcoherent"};

struct Dialect {
  std::string name;
  std::string head;
  Stage stage = Stage::kFragment;
};

const std::string kDesktopHead = R"(#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_shader_image_load_formatted : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_KHR_memory_scope_semantics : require
)";
const std::string kFragmentInterface = R"(layout(location = 0) flat in highp int which;
layout(location = 0) out highp vec4 result;
)";
const std::string kComputeInterface = "int which = int(gl_LocalInvocationIndex); vec4 result;\n";

const Dialect kDesktop = {"GLSL", kDesktopHead + kFragmentInterface};
const Dialect kEs = {
    "ESSL", "#version 320 es\nprecision highp float; precision highp int;\n" + kFragmentInterface};
const Dialect kMemoryModels[] = {
    {"GLSL model", kDesktopHead + kComputeInterface, Stage::kCompute},
    {"Vulkan model", kDesktopHead + "#pragma use_vulkan_memory_model\n" + kComputeInterface,
     Stage::kCompute}};

// What goes along the paths.
struct Load {
  std::string name;
  std::string qualifier;
  std::string type;
  std::string source;
  std::string use;
  std::string declarations;
  std::string resource;  // With `property`, as in NamedShader.
  std::string property;
};

class Shaders {
 public:
  void Add(const Load& load, std::span<const Path> paths, const Dialect& dialect = kDesktop) {
    for (const Path& path : paths) {
      all_.push_back(
          {Join({load.name, path.name, dialect.name}, " / "),
           {Fill("$0#define Q $1\n#define T $2\n#define SOURCE $3\n#define USE(x) $4\n$5\n$6\n"
                 "void main() { $7 }\n",
                 {dialect.head, load.qualifier, load.type, load.source, load.use, load.declarations,
                  path.globals, path.statements}),
            dialect.stage},
           load.resource,
           path.ends_qualifier ? "" : load.property});
    }
  }
  std::vector<NamedShader> Take() { return std::move(all_); }

 private:
  std::vector<NamedShader> all_;
};

std::string ArrayOf(const Resource& resource, const std::string& qualifier = "") {
  const std::string uniform = Contains(resource.type, "{") ? "" : "uniform";
  return Fill(R"(layout(binding = 0$0) $1 $2 $3 all[4];
layout(binding = 1) uniform sampler one_sampler;
layout(binding = 2) uniform texture2D one_texture;)",
              {resource.layout, qualifier, uniform, resource.type});
}

// Empty if the memory model has no way to say it, or says it in a declaration alone.
std::string PropertyOf(const std::string& qualifier) {
  if (qualifier == "nonuniformEXT") return "NonUniform";
  if (qualifier == "volatile") return "Volatile";
  return qualifier.ends_with("coherent") ? "NonPrivate" : "";
}

Load HandlesOf(const Resource& resource, const std::string& name, const std::string& qualifier,
               const std::string& index) {
  return {name + " / " + resource.name,
          qualifier,
          resource.type,
          "all[INDEX]",
          resource.use,
          "#define INDEX " + index + '\n' + ArrayOf(resource, qualifier),
          "all",
          PropertyOf(qualifier)};
}

void AddMemoryQualifier(Shaders& shaders, const std::string& qualifier, const Dialect& model) {
  const std::string references = R"(layout(buffer_reference) buffer Node { uint n, count; };
layout(push_constant) uniform Push { Node first; };)";
  std::string use = "x.n = atomicAdd(x.count, x.n)";
  if (qualifier == "readonly") use = "result.r = x.n";
  if (qualifier == "writeonly") use = "x.n = 1";
  const Load reference = {
      qualifier + " / reference", qualifier, "Node", "first", use, references, "Node.n",
      PropertyOf(qualifier)};
  shaders.Add(reference, kValuePaths, model);
  shaders.Add(reference, kBlockPaths, model);

  const Path in_blocks[] = {
      {"block", "layout(binding = 0) Q buffer B { uint n, count; } b;", "USE(b);"},
      {"member", "layout(binding = 0) buffer B { Q uint n, count; } b;", "USE(b);"},
      {"element", "layout(binding = 0) Q buffer B { uint n, count; } b[2];", "USE(b[which]);"},
      {"struct", "layout(binding = 0) buffer B { Q Pair pairs[]; };", "USE(pairs[which]);"},
      {"whole struct", "layout(binding = 0) buffer B { Q Pair p; Pair q; };", "p = q; q = p;"},
      {"referent", "layout(buffer_reference) Q buffer B { uint n, count; };", "B b; USE(b);"},
      {"referent's member", "layout(buffer_reference) buffer B { Q Pair p; };", "B b; USE(b.p);"},
      {"unused load", "layout(binding = 0) Q buffer B { uint n; } b;", "b.n; b.n + 1; (b.n, 0);"},
      {"shared", "Q shared Pair pair;", "USE(pair);"},
  };
  shaders.Add({qualifier + " / buffer", qualifier, "", "", use, "struct Pair { uint n, count; };"},
              in_blocks, model);

  for (const Resource& image : kImages) {
    Load load = HandlesOf(image, qualifier, qualifier, "which");
    shaders.Add(load, kHandlePaths, model);
    load.name += " / added";
    load.declarations = "#define INDEX which\n" + ArrayOf(image);
    shaders.Add(load, std::span(kHandlePaths).subspan(1), model);
  }
  Load atomic = HandlesOf(kImageAtomic, qualifier, qualifier, "which");
  if (qualifier != "volatile") atomic.property.clear();  // An atomic is coherent anyway.
  shaders.Add(atomic, std::span(kHandlePaths).first(1), model);
  const Resource fetch = {"texture", "", "sampler2D", "result = textureLod(x, vec2(0), 0)"};
  shaders.Add(HandlesOf(fetch, qualifier, qualifier, "which"), std::span(kHandlePaths).first(1),
              model);
}

void AddNonUniform(Shaders& shaders, const Resource& resource, bool can_be_passed) {
  const std::string name = "nonuniformEXT";
  std::string accessed = Contains(resource.type, "{") ? "Data" : "all";
  if (resource.type == "sampler") accessed = "one_texture";
  const Load index = {name + " / index of " + resource.name,
                      name,
                      "int",
                      "which",
                      "ACCESS(all[x])",
                      "#define ACCESS(x) " + resource.use + '\n' + ArrayOf(resource),
                      accessed,
                      PropertyOf(name)};
  shaders.Add(index, kValuePaths);
  const Path of_indices[] = {
      {"input", "layout(location = 1) Q flat in int i;", "USE(i);"},
      {"cast index", "", "USE(Q(which));"},
      {"sum", "", "USE(Q(which) + 1);"},
      {"negation", "", "USE(-Q(which));"},
      {"conversion", "", "USE(uint(Q(which)));"},
      {"swizzle", "", "Q ivec2 v = ivec2(which); USE(v.y);"},
      {"built-in", "", "USE(abs(Q(which)));", true},
      {"table", "const int table[2] = {1, 0};", "USE(table[Q(which)]);"},
      {"increment", "", "Q int v = which; USE(v++);"},
  };
  shaders.Add(index, of_indices);
  const size_t path_count = can_be_passed ? std::size(kHandlePaths) : 1;
  Load handles = HandlesOf(resource, name, "", "nonuniformEXT(which)");
  handles.resource = accessed;
  handles.property = index.property;
  shaders.Add(handles, std::span(kHandlePaths).first(path_count));
  shaders.Add(handles, std::span(kNonUniformHandlePaths).first(path_count));
}

void AddArithmeticQualifier(Shaders& shaders, const std::string& qualifier,
                            const Dialect& dialect) {
  const std::string inputs = "layout(binding = 0) uniform U { float a; vec2 b; int n; mat2 t; };";
  const Load loads[] = {
      {qualifier + " / float", qualifier, "float", "(a * 3.0 + 5.0)",
       "result.r = sqrt(x * 7.0) - 9.0", inputs},
      {qualifier + " / functions", qualifier, "vec2",
       "vec2(fma(a, a, 3.0), dot(-(t * b), b / a) * 5.0)", "result.xy = max(x.yx * 7.0, dFdx(x))",
       inputs},
      {qualifier + " / int", qualifier, "int", "(n * 3 + 5)", "result.r = float(x * 7 >> 1) * 9.0",
       inputs},
  };
  for (const Load& load : loads) {
    shaders.Add(load, kValuePaths, dialect);
    shaders.Add(load, kBlockPaths, dialect);
    shaders.Add(load, kInterfacePaths, dialect);
  }
}

}  // namespace

std::vector<NamedShader> QualifierShaders() {
  Shaders shaders;
  for (const Dialect& model : kMemoryModels) {
    for (const std::string& qualifier : kMemoryQualifiers)
      AddMemoryQualifier(shaders, qualifier, model);
  }
  for (const Resource& image : kImages) AddNonUniform(shaders, image, true);
  for (const Resource& resource : kReadResources) AddNonUniform(shaders, resource, true);
  for (const Resource& block : kBlocks) AddNonUniform(shaders, block, false);
  AddNonUniform(shaders, kImageAtomic, false);
  for (const Dialect& dialect : {kDesktop, kEs}) {
    for (const char* qualifier : {"precise", "mediump", "lowp"})
      AddArithmeticQualifier(shaders, qualifier, dialect);
  }
  for (const Resource& resource : kReadResources)
    shaders.Add(HandlesOf(resource, "mediump", "mediump", "which"), kHandlePaths);
  for (const Resource& image : kImages)
    shaders.Add(HandlesOf(image, "mediump", "mediump", "which"), kHandlePaths);
  return shaders.Take();
}

}  // namespace glslang_ext::test
