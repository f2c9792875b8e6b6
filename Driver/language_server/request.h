#pragma once

#include <atomic>

#include "Driver/language_server/workspace.h"

namespace glslang_ext::lsp {

// A question about one open document.
struct Request {
  Request(Workspace& in, Document& document, const ClientTraits& traits, JsonView parameters,
          const std::atomic<bool>& cancelled);

  // Of `params.position`.
  uint32_t Offset() const { return file.OffsetOf(ReadPosition(params["position"])); }
  // The identifier there, if any.
  std::optional<indexing::WrittenName> NameAtPosition() const;
  indexing::ShaderIndex IndexAround(uint32_t offset, bool is_cursor = false);
  void ThrowIfCancelled() const;

  Workspace& workspace;
  const ClientTraits& client;
  const JsonView params;
  const std::atomic<bool>& is_cancelled;
  Snapshot snapshot;
  const SnapshotFile& file;
  const Compilation context;
};

// Each is in the file of its name, and gives the result to send.
JsonText CodeActions(Request& request);
JsonText Completion(Request& request);
JsonText Definition(Request& request);
JsonText DocumentSymbols(Request& request);
JsonText Hover(Request& request);
JsonText References(Request& request);
JsonText PrepareRename(Request& request);
JsonText Rename(Request& request);
JsonText SignatureHelp(Request& request);

}  // namespace glslang_ext::lsp
