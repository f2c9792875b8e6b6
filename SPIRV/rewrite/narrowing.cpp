#include "SPIRV/rewrite/narrowing.h"

#include "SPIRV/module/editor.h"
#include "SPIRV/module/words.h"

namespace glslang_ext::spirv {
namespace {

struct Disguise {
  spv::Op real;
  spv::Op stand_in;  // For OpenCL alone, so no shader has it.
};

constexpr Disguise kDisguises[] = {{spv::OpSConvert, spv::OpSatConvertSToU},
                                   {spv::OpUConvert, spv::OpSatConvertUToS}};

bool MayOnlyStore(const Module& module, spv::Id integer_type) {
  const Instruction* scalar = &module.Def(integer_type);
  if (scalar->opcode == spv::OpTypeVector) scalar = &module.Def(scalar->operand(0));
  const uint32_t width = scalar->operand(0);
  return (width == 8 && !DeclaresCapability(module.words(), spv::CapabilityInt8)) ||
         (width == 16 && !DeclaresCapability(module.words(), spv::CapabilityInt16));
}

Result<std::vector<uint32_t>> Exchange(std::span<const uint32_t> words, spv::Op Disguise::*from,
                                       spv::Op Disguise::*to) {
  const Result<Module> module = Module::Read(words);
  if (!module) return module.failure();
  Editor editor(*module);
  for (const Instruction& it : module->instructions()) {
    for (const Disguise& disguise : kDisguises) {
      if (it.opcode == disguise.*from && MayOnlyStore(*module, it.type)) {
        editor.Change(it).opcode = disguise.*to;
      }
    }
  }
  return editor.Write();
}

}  // namespace

Result<std::vector<uint32_t>> DisguiseNarrowing(std::span<const uint32_t> words) {
  return Exchange(words, &Disguise::real, &Disguise::stand_in);
}

Result<std::vector<uint32_t>> RestoreNarrowing(std::span<const uint32_t> words) {
  return Exchange(words, &Disguise::stand_in, &Disguise::real);
}

}  // namespace glslang_ext::spirv
