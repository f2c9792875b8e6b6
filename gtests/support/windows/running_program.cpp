#include <stdexcept>
#include <utility>

#include "Driver/platform/windows/system.h"
#include "gtests/support/process.h"

namespace glslang_ext::test {
namespace {

using platform::File;
using platform::HandleOf;

// As the C runtime takes it apart again.
std::string Quote(const std::string& word) {
  std::string quoted = "\"";
  size_t backslashes = 0;
  for (const char c : word) {
    if (c == '"') quoted.append(backslashes + 1, '\\');
    quoted += c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return quoted.append(backslashes, '\\') + "\" ";
}

HANDLE Inherited(const File& file) {
  SetHandleInformation(HandleOf(file), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  return HandleOf(file);
}

}  // namespace

RunningProgram::RunningProgram(const std::vector<std::string>& command, const std::string& folder,
                               std::string_view input) {
  HANDLE ends[2];
  if (!CreatePipe(&ends[0], &ends[1], nullptr, static_cast<DWORD>(input.size()))) {
    throw std::runtime_error("cannot make a pipe");
  }
  const File reader(reinterpret_cast<intptr_t>(ends[0]));
  File(reinterpret_cast<intptr_t>(ends[1])).Write(input);
  const File out(streams_ / "out", platform::OpenMode::kAppend);
  const File err(streams_ / "err", platform::OpenMode::kAppend);

  std::string line;
  for (const std::string& word : command) line += Quote(word);
  STARTUPINFOW startup{.cb = sizeof startup,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = Inherited(reader),
                       .hStdOutput = Inherited(out),
                       .hStdError = Inherited(err)};
  PROCESS_INFORMATION started{};
  if (!CreateProcessW(nullptr, platform::Widen(line).data(), nullptr, nullptr, TRUE,
                      CREATE_NEW_PROCESS_GROUP, nullptr, platform::Widen(folder).c_str(), &startup,
                      &started)) {
    throw std::runtime_error("cannot run " + command[0]);
  }
  CloseHandle(started.hThread);
  process_ = reinterpret_cast<intptr_t>(started.hProcess);
}

Finished RunningProgram::Wait() {
  const File process(std::exchange(process_, 0));
  DWORD status = 0;
  WaitForSingleObject(HandleOf(process), INFINITE);
  GetExitCodeProcess(HandleOf(process), &status);
  return {static_cast<int>(status), Out(), Err()};
}

// Ctrl-C cannot be sent to one group of processes, but Ctrl-Break can.
void RunningProgram::Interrupt() const {
  GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, GetProcessId(HandleOf(process_)));
}

void RunningProgram::Kill() const { TerminateProcess(HandleOf(process_), static_cast<UINT>(-9)); }

}  // namespace glslang_ext::test
