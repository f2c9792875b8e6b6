#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "Driver/language_server/documents.h"
#include "glslang-ext/index/shader_index.h"

namespace glslang_ext::lsp {

using indexing::FileRange;

// The text of a file. Offsets start after any byte order mark, as the compiler's do.
class SnapshotFile {
 public:
  // `uri` is empty unless the editor has the file open. Its positions then count the mark too.
  SnapshotFile(std::string path, std::string key, std::string uri, std::string text,
               PositionEncoding encoding);
  SnapshotFile(const SnapshotFile&) = delete;
  SnapshotFile& operator=(const SnapshotFile&) = delete;

  const std::string& path() const { return path_; }
  const std::string& key() const { return key_; }
  const std::string& uri() const;
  std::string_view text() const { return std::string_view(text_).substr(mark_size_); }
  const indexing::TextScan& scan() const;

  TextPosition PositionOf(size_t offset) const { return lines().PositionOf(offset + mark_size_); }
  uint32_t OffsetOf(TextPosition position) const;
  JsonText RangeOf(size_t begin, size_t end) const;
  JsonText EditOf(size_t begin, size_t end, std::string_view new_text) const;

 private:
  const LineTable& lines() const;

  const std::string path_;
  const std::string key_;
  mutable std::string uri_;
  std::string text_;
  size_t mark_size_ = 0;
  const PositionEncoding encoding_;
  mutable std::optional<LineTable> lines_;
  mutable std::optional<indexing::TextScan> scan_;
};

// An `#include` that finds no file.
struct LostInclude {
  FileRange range;
  std::string header;
};

// What a shader may include, in any `#if` group.
struct IncludeClosure {
  std::set<std::string> files;  // Their keys, and the shader's own.
  std::vector<LostInclude> lost;
};

// The files as one request sees them: each is read once, from the editor if it is open there. So
// nothing is kept between requests, and nothing can be out of date.
class Snapshot {
 public:
  Snapshot(const Documents& documents, PositionEncoding encoding)
      : documents_(documents), encoding_(encoding) {}

  // Before anything else is read.
  const SnapshotFile& Add(const Document& document);
  // Null if it is no regular file.
  const SnapshotFile* Read(const std::string& path);
  // Of a file that has been read.
  const SnapshotFile& At(const std::string& key) const { return *by_key_.at(key); }
  void Replace(const std::string& key, std::string text);
  // Of all that was looked for, found or not.
  std::set<std::string> Keys() const;

  // Its `include` reads from this snapshot.
  indexing::IndexInput InputOf(const Compilation& compilation);
  IncludeClosure ReachableFrom(const Compilation& compilation);

  JsonText LocationOf(const FileRange& range) const;
  // "common.glsl:12"
  std::string Describe(const FileRange& range) const;

 private:
  const Documents& documents_;
  PositionEncoding encoding_;
  std::map<std::string, std::string> keys_;  // By path.
  std::map<std::string, std::shared_ptr<const SnapshotFile>> by_key_;
};

// `path`, if it is absolute, or else within `folder`, which ends with a slash.
std::string PathWithin(const std::string& folder, const std::string& path);
// With its last slash.
std::string FolderOfPath(std::string_view path);
// What follows that.
std::string NameInFolder(std::string_view path);

}  // namespace glslang_ext::lsp
