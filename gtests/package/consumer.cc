#include <glslang-ext/api/compile.h>
#include <glslang-ext/api/files.h>
#include <glslang-ext/api/module.h>
// These forward to glslang-ext/api/.
#include <glslang-ext/base/result.h>
#include <glslang-ext/base/target.h>
#include <glslang-ext/preprocessor/include.h>

#include <cstdio>
#include <future>

#if __has_include(<glslang-ext/parser/parse.h>)
#error "a private header can be reached"
#endif

namespace ext = glslang_ext;

// Goes through both front ends, the optimiser, the validator and the assembler.
static bool Works(const std::string& extension, const std::string& value) {
  const ext::Shader shader{"a.frag",
                           "#version 450\n#extension " + extension +
                               " : require\nlayout(location = 0) out vec4 color;\n"
                               "void main() { color = vec4(" +
                               value + "); }\n",
                           *ext::StageFromFileName("a.frag")};
  const ext::CompileResult result =
      ext::Compile(shader, {.optimization = ext::Optimization::kPerformance});
  std::fputs(result.diagnostics.c_str(), stderr);
  if (result.outcome != ext::Outcome::kSuccess) return false;
  const ext::Result<std::string> text = ext::Disassemble(result.module);
  return text && ext::Assemble(*text);
}

int main() {
  // The libraries are loaded on one thread and used on others.
  if (!Works("GL_EXT_nonuniform_qualifier", "0.5")) return 1;
  auto first =
      std::async(std::launch::async, Works, "GL_NV_shading_rate_image", "gl_FragmentSizeNV.x");
  auto second =
      std::async(std::launch::async, Works, "GL_AMD_gcn_shader", "cubeFaceIndexAMD(vec3(1))");
  return first.get() && second.get() ? 0 : 1;
}
