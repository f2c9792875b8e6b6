#pragma once

#include "Driver/language_server/protocol.h"

// What the two sides tell each other in `initialize`.
namespace glslang_ext::lsp {

ClientTraits ReadTraits(JsonView capabilities);
JsonText CapabilitiesFor(const ClientTraits& client);

}  // namespace glslang_ext::lsp
