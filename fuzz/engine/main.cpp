// What libFuzzer calls. It passes over flags that start with `--`, so these are ours:
//   --target=NAME         the target to run
//   --write-seeds=FOLDER  only write that target's seeds
//   --collect=FOLDER      go on after a wrong outcome, and keep the shortest input for each message

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>

#include "fuzz/engine/mutators.h"
#include "fuzz/seeds.h"
#include "fuzz/targets.h"
#include "gtests/support/process.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace glslang_ext::fuzz {
namespace {

using Text = std::string_view;

const FuzzTarget* target = nullptr;
std::string collection;

Text AsText(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

Text ValueOf(Text flag, char** words) {
  for (; *words != nullptr; ++words) {
    if (Text(*words).starts_with(flag)) return Text(*words).substr(flag.size());
  }
  return "";
}

size_t Mutate(Text input, Text donor, uint8_t* out, size_t max_size, unsigned seed) {
  test::Dice dice(seed, 0);
  std::string mutant(input);
  if (target->run == FuzzCompile ? dice.Percent(95)
                                 : target->run == FuzzPreprocessor && dice.Percent(15)) {
    mutant = MutateShader(input, donor, dice);
  } else if (target->run == FuzzModule && dice.Percent(85)) {
    mutant = MutateModule(input, donor, dice);
  } else if (donor.data() != input.data()) {
    mutant.insert(dice.Below(input.size() + 1),
                  donor.substr(dice.Below(donor.size() + 1), dice.Below(donor.size() + 1)));
  }
  const size_t size = std::min(mutant.size(), max_size);
  const bool is_changed = mutant != input;
  std::copy_n(mutant.begin(), size, out);
  return is_changed || max_size == 0 ? size : LLVMFuzzerMutate(out, size, max_size);
}

void Collect(std::string fault, Text input) {
  static std::map<std::string, size_t> shortest;
  // Ids and names differ between the inputs of one fault.
  fault.resize(std::min(fault.find_first_of("%'\n"), fault.size()));
  std::erase_if(fault, [](char c) { return c >= '0' && c <= '9'; });
  const auto [known, is_new] = shortest.emplace(fault, input.size());
  if (!is_new && known->second <= input.size()) return;
  known->second = input.size();
  test::WriteText(collection + "/fault-" + std::to_string(std::hash<std::string>()(fault)), input);
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int*, char*** words) {
  for (const FuzzTarget& each : kTargets) {
    if (each.name == ValueOf("--target=", *words)) target = &each;
  }
  if (target == nullptr) {
    std::fprintf(stderr, "give --target=NAME, where NAME is one of:");
    for (const FuzzTarget& each : kTargets) std::fprintf(stderr, " %s", each.name.data());
    std::fprintf(stderr, "\n");
    std::exit(EXIT_FAILURE);
  }
  collection = ValueOf("--collect=", *words);
  const std::string folder(ValueOf("--write-seeds=", *words));
  if (folder.empty()) return 0;
  size_t count = 0;
  for (const std::string& seed : SeedsFor(target->name)) {
    test::WriteText(folder + "/seed-" + std::to_string(++count), seed);
  }
  std::exit(EXIT_SUCCESS);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string fault = target->run(AsText(data, size));
  if (fault.empty()) return 0;
  std::fprintf(stderr, "FAULT: %s\n", fault.c_str());
  if (collection.empty()) std::abort();
  Collect(fault, AsText(data, size));
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  return Mutate(AsText(data, size), AsText(data, size), data, max_size, seed);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* data, size_t size, const uint8_t* donor,
                                            size_t donor_size, uint8_t* out, size_t max_size,
                                            unsigned seed) {
  return Mutate(AsText(data, size), AsText(donor, donor_size), out, max_size, seed);
}

}  // namespace glslang_ext::fuzz
