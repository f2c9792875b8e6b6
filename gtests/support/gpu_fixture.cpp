#include "gtests/support/gpu_fixture.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <sstream>
#include <stdexcept>

#include "gtests/support/modules.h"
#include "gtests/support/validation_layer.h"

namespace glslang_ext::test {
namespace {

// These mirror execution/put.glsl.
constexpr uint32_t kLogBinding = 15;
constexpr size_t kLogCapacity = 8192;
enum class Kind : uint32_t { kInt, kUint, kFloat, kBool };

struct Record {
  uint32_t line;
  uint32_t invocation;
  Kind kind;
  uint32_t bits;
};

struct LogHeader {
  uint32_t count = 0;
  uint32_t always = 1;
  uint32_t padding[2] = {};
};
static_assert(sizeof(LogHeader) == sizeof(Record));

// As GLSL would write it, so that the type shows.
std::string Spell(const Record& record) {
  std::ostringstream text;
  switch (record.kind) {
    case Kind::kInt: text << static_cast<int32_t>(record.bits); break;
    case Kind::kUint: text << record.bits << 'u'; break;
    case Kind::kBool: text << (record.bits != 0 ? "true" : "false"); break;
    case Kind::kFloat:
      text.precision(9);
      text << std::showpoint << std::bit_cast<float>(record.bits);
      break;
  }
  return text.str();
}

// `expected` is a GLSL literal. After `~`, a float may be off by a thousandth, as Vulkan allows
// functions such as sin to be.
bool Matches(const std::string& expected, const Record& record) {
  if (expected == "true" || expected == "false") return expected == Spell(record);
  if (expected.find('.') == std::string::npos) {
    const Kind kind = expected.ends_with('u') ? Kind::kUint : Kind::kInt;
    return record.kind == kind && record.bits == static_cast<uint32_t>(std::stoll(expected, {}, 0));
  }
  const bool is_near = expected.starts_with('~');
  const float value = std::stof(expected.substr(is_near ? 1 : 0));
  const float tolerance = is_near ? 1e-3F * std::max(1.0F, std::abs(value)) : 0;
  return record.kind == Kind::kFloat &&
         std::abs(std::bit_cast<float>(record.bits) - value) <= tolerance;
}

std::vector<std::string> ExpectedIn(const std::string& line) {
  constexpr std::string_view kMarker = "// =";
  std::vector<std::string> values;
  if (const size_t at = line.find(kMarker); at != std::string::npos) {
    std::istringstream words(line.substr(at + kMarker.size()));
    for (std::string word; words >> word;) values.push_back(word);
  }
  return values;
}

// A line's values come invocation by invocation, each in the order that it put them.
void Compare(const std::string& source, std::vector<Record> records) {
  EXPECT_FALSE(records.empty()) << "the shader put nothing";
  std::stable_sort(records.begin(), records.end(), [](const Record& a, const Record& b) {
    return std::pair(a.line, a.invocation) < std::pair(b.line, b.invocation);
  });
  auto next = records.begin();
  std::istringstream lines(source);
  std::string line;
  for (uint32_t number = 1; std::getline(lines, line); ++number) {
    const auto first = next;
    std::string actual;
    for (; next != records.end() && next->line == number; ++next) actual += ' ' + Spell(*next);
    const std::vector<std::string> expected = ExpectedIn(line);
    if (!std::equal(expected.begin(), expected.end(), first, next, Matches)) {
      ADD_FAILURE() << "line " << number << ": " << line << "\n  but it put" << actual;
    }
  }
  EXPECT_TRUE(next == records.end()) << "values were put on no line of the shader";
}

}  // namespace

std::string Prologue(std::initializer_list<std::string_view> extensions) {
  std::string text = "#version 460\n";
  for (const std::string_view name : extensions) {
    text.append("#extension GL_").append(name).append(" : require\n");
  }
  return text + "#include \"put.glsl\"\n";
}

std::vector<float> Ramp(size_t count, float first) {
  std::vector<float> values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

void GpuTest::SetUp() {
  const std::string problem = WhyNoDevice();
  if (!problem.empty()) return CannotRun(problem);
  job_.emplace(heap_form());
}

HeapForm GpuTest::heap_form() const {
  const char* form = std::getenv("GLSLANG_EXT_EMULATE_HEAPS");
  if (form == nullptr) return HeapForm::kReal;
  if (form == std::string_view("typed")) return HeapForm::kTyped;
  if (form == std::string_view("mutable")) return HeapForm::kMutable;
  throw std::runtime_error("GLSLANG_EXT_EMULATE_HEAPS must be typed or mutable");
}

void GpuTest::CannotRun(const std::string& reason) {
  if (std::getenv("CI") != nullptr) FAIL() << reason;
  GTEST_SKIP() << reason;
}

std::vector<uint32_t> GpuTest::Compile(const std::string& source) {
  const TemporaryFolder folder;
  WriteText(folder / "shader.comp", source);
  std::vector<std::string> flags = {"--target-env", "vulkan1.3",
                                    "-I" GLSLANG_EXT_SOURCE_DIR "/gtests/execution"};
  flags.insert(flags.end(), flags_.begin(), flags_.end());
  if (heap_form() != HeapForm::kReal) {
    flags.insert(
        flags.end(),
        {"--emulate-heaps", heap_form() == HeapForm::kTyped ? "typed" : "mutable", "--heap-set",
         std::to_string(ComputeJob::kHeapSet), "--heap-slot", std::to_string(ComputeJob::kSlot)});
  }
  const bool use_reference = std::getenv("GLSLANG_EXT_USE_REFERENCE") != nullptr;
  if (use_reference) flags.emplace_back("-P#extension GL_GOOGLE_include_directive : require\n");
  if (IsUnderLayer() && !use_reference) flags.emplace_back("--legacy-heap-blocks");
  const Compiled compiled =
      CompileFile("shader.comp", folder.path(), flags,
                  use_reference ? GLSLANG_EXT_REFERENCE_GLSLANG : GLSLANG_EXT_EXECUTABLE);
  if (compiled.process.status != 0) {
    throw std::runtime_error("the compiler ended with " + std::to_string(compiled.process.status) +
                             ":\n" + compiled.process.err);
  }
  // A driver may crash on an invalid module.
  const std::string complaint = OurComplaint(compiled.module, AsksForScalarLayout(source));
  if (!complaint.empty()) throw std::runtime_error("the module is invalid: " + complaint);
  return compiled.module;
}

void GpuTest::RunAndCheck(const std::string& source, uint32_t x, uint32_t y, uint32_t z) {
  const Buffer log = job().AddBuffer(Pack(LogHeader()) + Bytes(kLogCapacity * sizeof(Record), 0));
  job().PutStorageBuffer(ComputeJob::Binding(kLogBinding), log);
  job().Run(Compile(source), x, y, z);
  const uint32_t count = job().Read<LogHeader>(log)[0].count;
  ASSERT_LE(count, kLogCapacity);
  const std::vector<Record> all = job().Read<Record>(log);
  Compare(source, {all.begin() + 1, all.begin() + 1 + count});
}

}  // namespace glslang_ext::test
