#include <glslang-ext/api/c_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                       \
  do {                                                         \
    if (!(condition)) {                                        \
      fprintf(stderr, "line %d: %s\n", __LINE__, #condition);  \
      exit(1);                                                 \
    }                                                          \
  } while (0)

static bool Include(void* user_data, const char* header, bool is_system, const char* includer,
                    GlslangExtSource* found) {
  found->text = user_data;
  return !is_system && strcmp(header, "heap.glsl") == 0 && strcmp(includer, "a.comp") == 0;
}

int main(void) {
  const GlslangExtSource source = {"a.comp",
                                   "#version 460\n"
                                   "#extension GL_EXT_descriptor_heap : require\n"
                                   "#include \"heap.glsl\"\n"
                                   "void main() { slots[1].values[0] = VALUE; }\n",
                                   0};
  GlslangExtOptions options = {0};
  options.vulkan_version = 13;
  options.flags = kGlslangExtOptimize;
  options.preamble = "#define VALUE 7";
  options.include = Include;
  options.user_data = "layout(descriptor_heap) buffer Slot { int values[]; } slots[];";
  const GlslangExtResult* module = GlslangExtCompile(&source, &options);
  fputs(module->diagnostics, stderr);
  CHECK(module->succeeded && module->words[0] == 0x07230203);

  const GlslangExtResult* whole =
      GlslangExtValidate(module->words, module->word_count, "vulkan1.3", false);
  const GlslangExtResult* cut =
      GlslangExtValidate(module->words, module->word_count - 1, "vulkan1.3", false);
  CHECK(whole->succeeded);
  CHECK(!cut->succeeded && strstr(cut->diagnostics, "error: "));

  const GlslangExtResult* inspection =
      GlslangExtInspect(module->words, module->word_count, 48, 64, 32);
  CHECK(inspection->succeeded && strstr(inspection->json, "\"stride\": 48"));

  const GlslangExtResult* failure = GlslangExtCompile(&source, NULL);
  CHECK(!failure->succeeded && !failure->words && strstr(failure->diagnostics, "a.comp:3:10: "));
  CHECK(failure->diagnostic_count > 0 && failure->diagnostic_list[0].line == 3);
  CHECK(module->diagnostic_count == 0 && !module->diagnostic_list);

  GlslangExtFree(failure);
  GlslangExtFree(inspection);
  GlslangExtFree(cut);
  GlslangExtFree(whole);
  GlslangExtFree(module);
  return 0;
}
