#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "Driver/language_server/compilation.h"
#include "Driver/language_server/protocol.h"

namespace glslang_ext::lsp {

// Equal for every path to one file. What is no absolute path, such as `untitled:1`, is its own.
std::string FileKeyOf(const std::string& path);

// A file that the editor has open.
struct Document {
  // Applies all of a `didChange`'s `contentChanges`, or throws and applies none.
  void Change(JsonView changes, PositionEncoding encoding);

  std::string uri;
  std::string path;  // The URI, if that names no file.
  std::string key;
  std::string text;
  int64_t version = 0;
  uint64_t last_use = 0;

  bool is_stale = true;              // Its diagnostics are.
  std::set<std::string> files_read;  // The keys of all that its last check looked for.
  // Of a header: the job that it is checked in, and whether the closed shaders have been tried.
  std::optional<Compilation> includer;
  bool has_searched = false;
};

class Documents {
 public:
  Document& Open(std::string_view uri);
  // Throws unless it is open.
  Document& Use(std::string_view uri);
  void Close(const Document& document);

  // If a file is open under several paths, the one that was used last. Null if it is not open.
  const Document* Find(const std::string& key) const;
  // The one that was used last of those that need a check, or null.
  Document* NextStale();
  void MarkReadersStale(const std::string& key);
  void NoteChangeOnDisk(const std::string& path);
  // Has each header look anew for a shader that includes it.
  void ForgetIncluders();
  void MarkAllStale();

  std::map<std::string, Document>& by_path() { return by_path_; }

 private:
  std::map<std::string, Document> by_path_;
  uint64_t uses_ = 0;
};

}  // namespace glslang_ext::lsp
