#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "Driver/platform/file.h"
#include "glslang-ext/api/result.h"

namespace glslang_ext::platform {

// Carries whole messages both ways between a ChildProcess and its parent.
class Channel {
 public:
  // The child's end.
  static Channel ToParent();

  // Both fail once the other side has ended.
  bool Send(std::string_view message) const;
  std::optional<std::string> Receive() const;

 private:
  friend class ChildProcess;
  explicit Channel(File file) : file_(std::move(file)) {}

  bool SendBytes(std::string_view bytes) const;

  File file_;
};

// Another program, which shares our standard output and error. It should end when its channel does.
class ChildProcess {
 public:
  // A failure is the system's reason alone.
  static Result<std::unique_ptr<ChildProcess>> Start(const std::string& program,
                                                     const std::string& argument);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() { Finish(); }

  const Channel& channel() const { return channel_; }
  // Closes the channel and waits. Says how the child ended, such as "Segmentation fault".
  std::string Finish();

 private:
  ChildProcess(intptr_t process, Channel channel)
      : process_(process), channel_(std::move(channel)) {}

  intptr_t process_;  // 0 once it has ended.
  Channel channel_;
};

}  // namespace glslang_ext::platform
