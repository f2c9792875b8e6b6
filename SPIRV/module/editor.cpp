#include "SPIRV/module/editor.h"

#include "SPIRV/module/words.h"

namespace glslang_ext::spirv {
namespace {

template <typename AnyInstruction>
void Append(const AnyInstruction& instruction, std::vector<uint32_t>& words) {
  const size_t start = words.size();
  words.push_back(instruction.opcode);
  if (instruction.type) words.push_back(instruction.type);
  if (instruction.result) words.push_back(instruction.result);
  words.insert(words.end(), instruction.operands.begin(), instruction.operands.end());
  words[start] |= static_cast<uint32_t>(words.size() - start) << spv::WordCountShift;
}

}  // namespace

NewInstruction NewInstruction::CopyOf(const Instruction& instruction) {
  return {instruction.opcode,
          instruction.type,
          instruction.result,
          {instruction.operands.begin(), instruction.operands.end()}};
}

Editor::Editor(const Module& module) : module_(module), id_bound_(module.words()[kIdBoundWord]) {
  for (const Instruction& instruction : module.instructions()) {
    if (DeclaresType(instruction) || instruction.opcode == spv::OpTypeForwardPointer ||
        instruction.opcode == spv::OpLine) {
      first_type_ = instruction.index;
      break;
    }
  }
}

NewInstruction& Editor::Change(const Instruction& instruction) {
  std::optional<NewInstruction>& replacement = edits_[instruction.index].replacement;
  if (!replacement) replacement = NewInstruction::CopyOf(instruction);
  return *replacement;
}

void Editor::InsertBefore(const Instruction& place, NewInstruction instruction) {
  edits_[place.index].before.push_back(std::move(instruction));
}

void Editor::InsertAfter(const Instruction& place, NewInstruction instruction) {
  edits_[place.index].after.push_back(std::move(instruction));
}

std::vector<uint32_t> Editor::Write() const {
  std::vector<uint32_t> words(module_.words().begin(), module_.words().begin() + kHeaderWords);
  words[kIdBoundWord] = id_bound_;
  for (const Instruction& instruction : module_.instructions()) {
    const auto found = edits_.find(instruction.index);
    if (found == edits_.end()) {
      Append(instruction, words);
      continue;
    }
    const Edit& edit = found->second;
    for (const NewInstruction& added : edit.before) Append(added, words);
    if (!edit.is_removed) {
      Append(edit.replacement.value_or(NewInstruction::CopyOf(instruction)), words);
    }
    for (const NewInstruction& added : edit.after) Append(added, words);
  }
  return words;
}

}  // namespace glslang_ext::spirv
