#pragma once

#include "Driver/language_server/documents.h"

// Reading a message, and each kind that the server sends.
namespace glslang_ext::lsp {

Result<batch::JsonValue> ParseMessage(std::string content);
// Of a request's `id`, or of the one that `$/cancelRequest` names; null unless it can be one.
JsonText IdOf(JsonView object);

void SendResult(const JsonText& id, const JsonText& result);
void SendError(const JsonText& id, const ResponseError& error);
void ShowWarning(const std::string& message);
void LogError(const std::string& message);
void PublishDiagnostics(const Document& document, const JsonText& diagnostics);
// Asks the client to report changes on disk.
void WatchFiles();

}  // namespace glslang_ext::lsp
