#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "Driver/batch/digest.h"
#include "Driver/batch/plan.h"
#include "Driver/batch/sources.h"
#include "Driver/batch/summary.h"

// What builds remember, as lines of text. A line is added before the files that it speaks of are
// put in place, and it says only that certain inputs give certain bytes, which stays true whatever
// happens next. Whether those bytes are on disk is looked up anew by each build. So a line that is
// lost costs a compile, and none can ever hide one.
namespace glslang_ext::batch {

// The first line. A file that starts otherwise counts as empty.
constexpr std::string_view kStateHeading = "glslang-ext state 1\n";

// One successful compile.
struct Record {
  friend bool operator==(const Record&, const Record&) = default;

  // Of the compiler, the flags, the macros and the source. If it is empty, the record says only
  // that a build wrote the files.
  Digest key;
  Digest trace;  // Of the included files.
  PerProduct<Digest> files;
  bool is_by_glslang = false;
  std::vector<Digest> diagnostics;
  PerSummary<Digest> summaries;
};

// What the latest pack was made from, and what it came to.
struct PackRecord {
  Digest key;
  Digest file;
};

struct State {
  // By the module's name. A build that was stopped leaves several for one name.
  std::multimap<std::string, Record, std::less<>> records;
  // What the records share.
  std::map<Digest, Trace> traces;
  std::map<Digest, Diagnostic> diagnostics;
  std::map<Digest, std::string> summaries;  // Their lines.
  PackRecord pack;
  // Of the file, up to the end of its last whole line.
  size_t size = 0;
};

Digest DigestOf(const Diagnostic& diagnostic);

// Leaves out whatever is damaged.
State ReadState(const std::string& path);

// Traces, diagnostics and summaries go before the records that name them.
std::string TraceLine(const Digest& digest, const Trace& trace);
std::string DiagnosticLine(const Diagnostic& diagnostic);
std::string RecordLine(std::string_view module, const Record& record);
std::string PackLine(const PackRecord& pack);

}  // namespace glslang_ext::batch
