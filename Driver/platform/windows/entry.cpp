#include "Driver/platform/entry.h"

#include <vector>

#include "Driver/platform/windows/system.h"

// `main` would get its words in a code page that may lack some of their letters.
int wmain(int argc, wchar_t** argv) {  // NOLINT(readability-identifier-naming)
  // A dialog box would stop an unattended build.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  std::vector<std::string> texts;
  for (int i = 1; i < argc; ++i) texts.push_back(glslang_ext::platform::Narrow(argv[i]));
  std::vector<const char*> words;
  for (const std::string& text : texts) words.push_back(text.c_str());
  return glslang_ext::Main(words);
}
