// A message follows its size.

#include <algorithm>
#include <cstring>

#include "Driver/platform/child_process.h"

namespace glslang_ext::platform {
namespace {

// Takes room only as bytes arrive, since a child that is about to crash may announce any size.
std::optional<std::string> ReadExactly(const File& file, uint64_t size) {
  std::string bytes;
  while (bytes.size() < size) {
    char piece[size_t{64} << 10];
    const auto wanted = static_cast<size_t>(std::min<uint64_t>(sizeof piece, size - bytes.size()));
    const size_t count = file.Read({piece, wanted}).value_or(0);
    if (count == 0) return std::nullopt;
    bytes.append(piece, count);
  }
  return bytes;
}

}  // namespace

Channel Channel::ToParent() { return Channel(StandardInput()); }

bool Channel::Send(std::string_view message) const {
  const uint64_t size = message.size();
  return SendBytes({reinterpret_cast<const char*>(&size), sizeof size}) && SendBytes(message);
}

std::optional<std::string> Channel::Receive() const {
  uint64_t size = 0;
  const std::optional<std::string> heading = ReadExactly(file_, sizeof size);
  if (!heading) return std::nullopt;
  std::memcpy(&size, heading->data(), sizeof size);
  return ReadExactly(file_, size);
}

}  // namespace glslang_ext::platform
