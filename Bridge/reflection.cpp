#include <glslang/Public/ShaderLang.h>

#include <charconv>

#include "Bridge/jobs.h"

// glslang can list this itself, but only to the standard output.

namespace glslang_ext::bridge {
namespace {

using glslang::TObjectReflection;
using glslang::TProgram;

struct Section {
  const char* title;
  int (TProgram::*count)() const;
  const TObjectReflection& (TProgram::*get)(int) const;
};

constexpr Section kSections[] = {
    {"Uniform", &TProgram::getNumUniformVariables, &TProgram::getUniform},
    {"Uniform block", &TProgram::getNumUniformBlocks, &TProgram::getUniformBlock},
    {"Buffer variable", &TProgram::getNumBufferVariables, &TProgram::getBufferVariable},
    {"Buffer block", &TProgram::getNumBufferBlocks, &TProgram::getBufferBlock},
    {"Pipeline input", &TProgram::getNumPipeInputs, &TProgram::getPipeInput},
    {"Pipeline output", &TProgram::getNumPipeOutputs, &TProgram::getPipeOutput},
};

std::string Hexadecimal(unsigned number) {
  char digits[8];
  return {digits, std::to_chars(digits, std::end(digits), number, 16).ptr};
}

std::string Describe(const TObjectReflection& object) {
  std::string line = object.name + ": offset " + std::to_string(object.offset) + ", type " +
                     Hexadecimal(object.glDefineType);
  const auto add = [&](const char* label, int value) {
    line.append(", ").append(label).append(" ").append(std::to_string(value));
  };
  add("size", object.size);
  add("index", object.index);
  add("binding", object.getBinding());
  add("stages", static_cast<int>(object.stages));
  if (object.counterIndex != -1) add("counter", object.counterIndex);
  if (object.numMembers != -1) add("numMembers", object.numMembers);
  if (object.arrayStride != 0) add("arrayStride", object.arrayStride);
  if (object.topLevelArrayStride != 0) add("topLevelArrayStride", object.topLevelArrayStride);
  return line + '\n';
}

}  // namespace

std::string ListReflection(const TProgram& program) {
  std::string text;
  for (const Section& section : kSections) {
    text.append(section.title).append(" reflection:\n");
    for (int i = 0; i < (program.*section.count)(); ++i) {
      text += Describe((program.*section.get)(i));
    }
    text += '\n';
  }
  if (program.getLocalSize(0) <= 1) return text;
  for (int axis = 0; axis < 3; ++axis) {
    const unsigned size = program.getLocalSize(axis);
    if (size <= 1) continue;
    text.append("Local size ").append(1, "XYZ"[axis]).append(": " + std::to_string(size) + '\n');
  }
  return text + '\n';
}

}  // namespace glslang_ext::bridge
