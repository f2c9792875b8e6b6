#include "Driver/language_server/documents.h"

#include <utility>

#include "Driver/language_server/uri.h"
#include "Driver/platform/file_status.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext::lsp {
namespace {

std::string PathOrUri(std::string_view uri) { return PathOfUri(uri).value_or(std::string(uri)); }

std::pair<size_t, size_t> OffsetsOf(JsonView range, const LineTable& lines) {
  const size_t begin = lines.OffsetOf(ReadPosition(range["start"]));
  const size_t end = lines.OffsetOf(ReadPosition(range["end"]));
  if (end < begin) throw ResponseError{ErrorCode::kInvalidParams, "a range ends before it starts"};
  return {begin, end};
}

}  // namespace

std::string FileKeyOf(const std::string& path) {
  if (!platform::IsAbsolutePath(path)) return path;
  return platform::CaseFoldedPath(platform::ResolvePath(path));
}

void Document::Change(JsonView changes, PositionEncoding encoding) {
  std::string changed = text;
  // Editors send the parts of one edit from the end backwards, so one table serves them all.
  const LineTable original(text, encoding);
  size_t intact = text.size() + 1;  // Offsets below this have their original positions.
  for (const JsonView change : changes.items()) {
    const std::string_view inserted = ReadString(change, "text");
    const JsonView range = change["range"];
    std::pair<size_t, size_t> replaced(0, changed.size());
    if (range.Is(JsonView::Kind::kObject)) {
      replaced = OffsetsOf(range, original);
      if (replaced.second >= intact) replaced = OffsetsOf(range, LineTable(changed, encoding));
    }
    changed.replace(replaced.first, replaced.second - replaced.first, inserted);
    intact = std::min(intact, replaced.first);
  }
  text = std::move(changed);
}

Document& Documents::Open(std::string_view uri) {
  if (uri.empty()) throw ResponseError{ErrorCode::kInvalidParams, "a URI cannot be empty"};
  const std::string path = PathOrUri(uri);
  return by_path_[path] = {
             .uri = std::string(uri), .path = path, .key = FileKeyOf(path), .last_use = ++uses_};
}

Document& Documents::Use(std::string_view uri) {
  const auto found = by_path_.find(PathOrUri(uri));
  if (found == by_path_.end())
    throw ResponseError{ErrorCode::kInvalidParams, '`' + std::string(uri) + "` is not open"};
  found->second.last_use = ++uses_;
  return found->second;
}

void Documents::Close(const Document& document) { by_path_.erase(by_path_.find(document.path)); }

const Document* Documents::Find(const std::string& key) const {
  const Document* latest = nullptr;
  for (const auto& [path, document] : by_path_) {
    if (document.key == key && (latest == nullptr || document.last_use > latest->last_use))
      latest = &document;
  }
  return latest;
}

Document* Documents::NextStale() {
  Document* latest = nullptr;
  for (auto& [path, document] : by_path_) {
    if (document.is_stale && (latest == nullptr || document.last_use > latest->last_use))
      latest = &document;
  }
  return latest;
}

void Documents::MarkReadersStale(const std::string& key) {
  for (auto& [path, document] : by_path_) document.is_stale |= document.files_read.contains(key);
}

void Documents::NoteChangeOnDisk(const std::string& path) {
  const std::string key = FileKeyOf(path);
  if (Find(key) != nullptr) return;
  MarkReadersStale(key);
  if (StageFromFileName(path)) return ForgetIncluders();
  for (auto& [other_path, document] : by_path_) {
    if (!document.includer) document.is_stale |= std::exchange(document.has_searched, false);
  }
}

void Documents::ForgetIncluders() {
  for (auto& [path, document] : by_path_) {
    document.is_stale |= std::exchange(document.has_searched, false);
    document.includer.reset();
  }
}

void Documents::MarkAllStale() {
  ForgetIncluders();
  for (auto& [path, document] : by_path_) document.is_stale = true;
}

}  // namespace glslang_ext::lsp
