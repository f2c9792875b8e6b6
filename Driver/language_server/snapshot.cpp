#include "Driver/language_server/snapshot.h"

#include "Driver/include_search.h"
#include "Driver/language_server/uri.h"
#include "Driver/platform/file_status.h"
#include "glslang-ext/api/files.h"
#include "glslang-ext/preprocessor/limits.h"

namespace glslang_ext::lsp {
namespace {

// Without `.` and `..`, which may change what it leads to.
std::string Tidy(std::string_view path) {
  const size_t root = path.find('/') + 1;
  std::string tidy(path.substr(0, root));
  for (size_t at = root; at < path.size();) {
    const std::string_view part =
        path.substr(at, std::min(path.find('/', at), path.size()) + 1 - at);
    at += part.size();
    if (part == "../" && tidy.size() > root) {
      tidy.erase(tidy.rfind('/', tidy.size() - 2) + 1);
    } else if (part != "./") {
      tidy += part;
    }
  }
  return tidy;
}

JsonText JsonOf(TextPosition position) {
  return JsonText::Object({{"line", position.line}, {"character", position.character}});
}

}  // namespace

std::string PathWithin(const std::string& folder, const std::string& path) {
  return platform::IsAbsolutePath(path) ? path : folder + path;
}

std::string FolderOfPath(std::string_view path) {
  return std::string(path.substr(0, path.rfind('/') + 1));
}

std::string NameInFolder(std::string_view path) {
  return std::string(path.substr(path.rfind('/') + 1));
}

SnapshotFile::SnapshotFile(std::string path, std::string key, std::string uri, std::string text,
                           PositionEncoding encoding)
    : path_(std::move(path)),
      key_(std::move(key)),
      uri_(std::move(uri)),
      text_(std::move(text)),
      encoding_(encoding) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (!text_.starts_with(kByteOrderMark)) return;
  // An editor drops the mark when it opens a file.
  if (uri_.empty()) text_.erase(0, kByteOrderMark.size());
  if (text_.starts_with(kByteOrderMark)) mark_size_ = kByteOrderMark.size();
}

// The editor knows the workspace by the path that it gave, which may go through a link.
const std::string& SnapshotFile::uri() const {
  if (!uri_.empty()) return uri_;
  const std::string tidy = Tidy(path_);
  return uri_ = UriOfPath(FileKeyOf(tidy) == key_ ? tidy : platform::ResolvePath(path_));
}

const indexing::TextScan& SnapshotFile::scan() const {
  return scan_ ? *scan_ : scan_.emplace(std::string(text()));
}

const LineTable& SnapshotFile::lines() const {
  return lines_ ? *lines_ : lines_.emplace(text_, encoding_);
}

uint32_t SnapshotFile::OffsetOf(TextPosition position) const {
  return static_cast<uint32_t>(std::max(lines().OffsetOf(position), mark_size_) - mark_size_);
}

JsonText SnapshotFile::RangeOf(size_t begin, size_t end) const {
  return JsonText::Object({{"start", JsonOf(PositionOf(begin))}, {"end", JsonOf(PositionOf(end))}});
}

JsonText SnapshotFile::EditOf(size_t begin, size_t end, std::string_view new_text) const {
  return JsonText::Object({{"range", RangeOf(begin, end)}, {"newText", new_text}});
}

const SnapshotFile& Snapshot::Add(const Document& document) {
  keys_[document.path] = document.key;
  return *(by_key_[document.key] = std::make_shared<SnapshotFile>(
               document.path, document.key, document.uri, document.text, encoding_));
}

const SnapshotFile* Snapshot::Read(const std::string& path) {
  std::string& key = keys_[path];
  if (key.empty()) key = FileKeyOf(path);
  const auto [entry, is_new] = by_key_.try_emplace(key);
  if (!is_new) return entry->second.get();
  if (const Document* document = documents_.Find(key)) return &Add(*document);
  // A pipe or a device could keep the server waiting.
  if (platform::StatusOf(path).kind != platform::FileKind::kRegular) return nullptr;
  if (std::optional<IncludedFile> file = ReadSourceFile(path))
    entry->second = std::make_shared<SnapshotFile>(path, key, "", std::move(file->text), encoding_);
  return entry->second.get();
}

void Snapshot::Replace(const std::string& key, std::string text) {
  by_key_[key] =
      std::make_shared<SnapshotFile>(At(key).path(), key, "", std::move(text), encoding_);
}

std::set<std::string> Snapshot::Keys() const {
  std::set<std::string> keys;
  for (const auto& [key, file] : by_key_) keys.insert(key);
  return keys;
}

indexing::IndexInput Snapshot::InputOf(const Compilation& compilation) {
  const auto read = [this, folder = compilation.folder](const std::string& name) {
    // A document that is no file goes by its URI.
    const SnapshotFile* file = Read(documents_.Find(name) ? name : PathWithin(folder, name));
    return file != nullptr
               ? std::optional(IncludedFile{name, std::string(file->text()), file->key()})
               : std::nullopt;
  };
  IncludedFile shader = read(compilation.source).value_or(IncludedFile{compilation.source});
  indexing::IndexInput input{{std::move(shader.name), std::move(shader.text), compilation.stage},
                             std::move(shader.identity),
                             compilation.options};
  input.options.include = SearchFolders(compilation.include_folders, SearchOrder::kGlslang, read);
  return input;
}

IncludeClosure Snapshot::ReachableFrom(const Compilation& compilation) {
  const indexing::IndexInput input = InputOf(compilation);
  IncludeClosure closure;
  std::vector<std::string_view> includers;
  const auto visit = [&](const auto& self, const std::string& name, const std::string& key,
                         const indexing::TextScan& scan) -> void {
    includers.insert(includers.begin(), name);
    for (const indexing::TextScan::Directive& directive : scan.directives()) {
      if (directive.header.empty() || includers.size() > kMaxIncludeDepth) continue;
      const std::optional<IncludedFile> header =
          input.options.include({directive.header, directive.is_system, includers});
      if (!header) {
        closure.lost.push_back({{key, directive.span.begin, directive.span.end}, directive.header});
      } else if (closure.files.insert(header->identity).second) {
        self(self, header->name, header->identity, At(header->identity).scan());
      }
    }
    includers.erase(includers.begin());
  };
  if (input.identity.empty()) return closure;
  closure.files.insert(input.identity);
  visit(visit, input.shader.name, input.identity, At(input.identity).scan());
  if (input.options.preamble.find("include") != std::string::npos)
    visit(visit, input.shader.name, "", indexing::TextScan(input.options.preamble));
  return closure;
}

JsonText Snapshot::LocationOf(const FileRange& range) const {
  const SnapshotFile& file = At(range.file);
  return JsonText::Object({{"uri", file.uri()}, {"range", file.RangeOf(range.begin, range.end)}});
}

std::string Snapshot::Describe(const FileRange& range) const {
  if (range.file.empty()) return "the compiler's flags";
  const SnapshotFile& file = At(range.file);
  return NameInFolder(file.path()) + ':' + std::to_string(file.PositionOf(range.begin).line + 1);
}

}  // namespace glslang_ext::lsp
