#include "StandAlone/subcommand.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "Driver/platform/path.h"
#include "Driver/platform/process.h"
#include "StandAlone/input_files.h"
#include "StandAlone/options.h"

namespace glslang_ext {
namespace {

std::string Synopsis(const Flag& flag) {
  std::string text = flag.letter ? std::string{'-', flag.letter} + ", --" : "--";
  text += flag.name;
  return flag.value_name ? text + ' ' + flag.value_name : text;
}

std::string Usage(const Subcommand& subcommand, const std::vector<Flag>& flags) {
  std::string text = std::string("Usage: glslang-ext ") + subcommand.name + ' ' +
                     subcommand.synopsis + "\n\n" + subcommand.summary + "\n\n";
  size_t width = 0;
  for (const Flag& flag : flags) width = std::max(width, Synopsis(flag).size());
  for (const Flag& flag : flags) {
    std::string synopsis = Synopsis(flag);
    synopsis.resize(width, ' ');
    text += "  " + synopsis + "  " + flag.help + '\n';
  }
  return text;
}

// Gives each flag its value, and returns the other words.
Result<std::vector<std::string>> ReadFlags(const std::vector<Flag>& flags,
                                           std::span<const char* const> args) {
  std::vector<Option> options;
  for (const Flag& flag : flags)
    options.push_back({flag.name, flag.letter, flag.value_name != nullptr});
  const auto take = [&](size_t index, std::string_view value) -> std::optional<Failure> {
    if (flags[index].take(value)) return std::nullopt;
    return Failure{'`' + std::string(value) + "` will not do for " + Synopsis(flags[index])};
  };
  return ReadOptions(options, args, take);
}

}  // namespace

Flag Flag::Switch(const char* name, const char* help, bool& is_given) {
  return {name, nullptr, help, [&is_given](std::string_view) { return is_given = true; }};
}

Flag Flag::Text(const char* name, const char* value_name, const char* help, std::string& text,
                char letter) {
  const auto keep = [&text](std::string_view value) {
    text = value;
    return true;
  };
  return {name, value_name, help, keep, letter};
}

Flag Flag::Path(const char* name, const char* value_name, const char* help, std::string& path,
                char letter) {
  const auto keep = [&path](std::string_view value) {
    path = platform::PortablePath(value);
    return true;
  };
  return {name, value_name, help, keep, letter};
}

Flag ForCompiler(Flag flag, bool is_attached, std::vector<std::string>& words) {
  const std::string name =
      flag.letter ? std::string{'-', flag.letter} : std::string("--") + flag.name;
  flag.take = [name, is_attached, &words](std::string_view value) {
    words.push_back(is_attached ? name + std::string(value) : name);
    if (!is_attached) words.emplace_back(value);
    return true;
  };
  return flag;
}

int Run(const Subcommand& subcommand, std::span<const char* const> args) {
  bool shows_help = false;
  std::vector<Flag> flags = subcommand.flags;
  flags.push_back(Flag::Switch("help", "show this text", shows_help));
  flags.back().letter = 'h';

  const std::string hint = std::string(" (see glslang-ext ") + subcommand.name + " --help)";
  const Result<std::vector<std::string>> inputs = ReadFlags(flags, args);
  if (!inputs) return ReportFailure(inputs.failure().message + hint);
  if (shows_help) return PrintOutput(Usage(subcommand, flags));
  if (inputs->size() > 1) {
    return ReportFailure("more than one input is given: `" + (*inputs)[0] + "` and `" +
                         (*inputs)[1] + '`' + hint);
  }
  if (inputs->empty()) return subcommand.run(std::nullopt);
  return subcommand.run(platform::PortablePath(inputs->front()));
}

int ReportFailure(std::string_view message) {
  PrintMessage(platform::ProgramName().append(": error: ").append(message) + '\n');
  return EXIT_FAILURE;
}

void PrintMessage(std::string_view text) { platform::WriteToStandardError(text); }

int PrintOutput(std::string_view text) {
  if (platform::WriteToStandardOutput(text)) return EXIT_SUCCESS;
  return ReportFailure("cannot write to standard output");
}

int PrintOutputOrFailure(const Result<std::string>& text) {
  return text ? PrintOutput(*text) : ReportFailure(text.failure().message);
}

std::optional<uint32_t> ParseNumber(std::string_view digits, int base) {
  uint32_t number = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, number, base);
  if (error != std::errc() || stop != end) return std::nullopt;
  return number;
}

Result<std::string> ReadInput(const std::string& path) { return InputFiles().ReadInput(path); }

}  // namespace glslang_ext
