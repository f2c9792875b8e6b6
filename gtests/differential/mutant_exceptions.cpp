#include "gtests/differential/mutant_exceptions.h"

#include <gmock/gmock.h>

#include <sstream>

#include "glslang-ext/api/files.h"
#include "gtests/differential/text.h"
#include "gtests/support/process.h"

namespace glslang_ext::test {
namespace {

TestShader StartSample(const std::string& heading) {
  std::istringstream words(heading);
  std::string stage;
  words >> stage;
  std::string version;
  std::string extensions;
  for (std::string word; words >> word;) {
    if (word.starts_with("GL_")) {
      extensions += "#extension " + word + " : require\n";
    } else {
      version += ' ' + word;
    }
  }
  return {"#version" + (version.empty() ? " 460" : version) + '\n' + extensions,
          StageFromFileName("sample." + stage).value()};
}

bool ReadField(const std::string& line, std::string_view label, std::string& field) {
  if (line.starts_with(label)) field = line.substr(label.size());
  return line.starts_with(label);
}

}  // namespace

bool MutantException::Covers(bool did_we_refuse, const std::string& refusal,
                             const std::string& change) const {
  return did_we_refuse == we_refuse &&
         ::testing::Value(refusal, ::testing::ContainsRegex(refusal_pattern)) &&
         ::testing::Value(change, ::testing::ContainsRegex(change_pattern));
}

std::vector<MutantException> ReadMutantExceptions() {
  std::vector<MutantException> exceptions;
  const std::string text =
      ReadText(GLSLANG_EXT_SOURCE_DIR "/gtests/differential/mutant_exceptions.txt");
  for (const std::string& line : Split(text, '\n')) {
    if (line.starts_with("== ")) {
      exceptions.push_back({.sample = StartSample(line.substr(3))});
    } else if (!exceptions.empty()) {
      MutantException& last = exceptions.back();
      if (ReadField(line, "we refuse: ", last.refusal_pattern)) {
        last.we_refuse = true;
      } else if (!ReadField(line, "glslang refuses: ", last.refusal_pattern) &&
                 !ReadField(line, "line: ", last.change_pattern) &&
                 !ReadField(line, "because: ", last.reason)) {
        last.sample.text += line + '\n';
      }
    }
  }
  for (MutantException& each : exceptions) {
    if (!Contains(each.sample.text, " main")) each.sample.text += "void main() {}\n";
  }
  return exceptions;
}

}  // namespace glslang_ext::test
