#include "Driver/platform/child_process.h"

#include <fmt/format.h>

#include <mutex>
#include <utility>

#include "Driver/platform/process.h"
#include "Driver/platform/windows/system.h"

// The channel is a two-way pipe in the place of the child's standard input.

namespace glslang_ext::platform {
namespace {

constexpr DWORD kPipeBytes = 64 << 10;
// A crash ends a process with the code of its exception, such as 0xC0000005.
constexpr DWORD kFirstExceptionCode = 0x80000000;

}  // namespace

bool Channel::SendBytes(std::string_view bytes) const { return file_.Write(bytes); }

Result<std::unique_ptr<ChildProcess>> ChildProcess::Start(const std::string& program,
                                                          const std::string& argument) {
  // One at a time, so that no child inherits the end that is meant for another.
  static std::mutex mutex;
  static uint64_t count = 0;
  const std::lock_guard lock(mutex);

  const std::wstring name =
      Widen(fmt::format(R"(\\.\pipe\glslang-ext-{}-{})", ProcessId(), count++));
  File ours(reinterpret_cast<intptr_t>(
      CreateNamedPipeW(name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE,
                       PIPE_REJECT_REMOTE_CLIENTS, 1, kPipeBytes, kPipeBytes, 0, nullptr)));
  if (!ours.is_open()) return LastFailure();
  const File theirs = OpenShared(name, GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING);
  if (!theirs.is_open()) return LastFailure();
  SetHandleInformation(HandleOf(theirs), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);

  STARTUPINFOW startup{.cb = sizeof startup,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = HandleOf(theirs),
                       .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                       .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  std::wstring command = Widen('"' + program + "\" " + argument);
  PROCESS_INFORMATION started{};
  if (!CreateProcessW(NativePath(program).c_str(), command.data(), nullptr, nullptr, TRUE, 0,
                      nullptr, nullptr, &startup, &started)) {
    return LastFailure();
  }
  CloseHandle(started.hThread);
  return std::unique_ptr<ChildProcess>(
      new ChildProcess(reinterpret_cast<intptr_t>(started.hProcess), Channel(std::move(ours))));
}

std::string ChildProcess::Finish() {
  if (process_ == 0) return {};
  channel_.file_.Close();
  const HANDLE process = HandleOf(std::exchange(process_, 0));
  DWORD status = 0;
  WaitForSingleObject(process, INFINITE);
  GetExitCodeProcess(process, &status);
  CloseHandle(process);
  return status >= kFirstExceptionCode ? fmt::format("exception {:#x}", status)
                                       : fmt::format("exit status {}", status);
}

}  // namespace glslang_ext::platform
