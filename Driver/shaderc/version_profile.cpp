#include "Driver/shaderc/version_profile.h"

#include <algorithm>
#include <charconv>
#include <iterator>

#include "glslang-ext/api/compile.h"
#include "glslang-ext/preprocessor/version.h"

namespace glslang_ext::shaderc {
namespace {

// In the order of Profile.
constexpr std::string_view kProfiles[] = {"", "core", "compatibility", "es"};

struct SplitSource {
  std::optional<VersionProfile> version;
  std::string rest;  // With the same lines.
};

SplitSource TakeVersion(std::string source) {
  if (source.size() > kMaxSourceBytes) return {std::nullopt, std::move(source)};
  Context context;
  const SourceFile& file = context.sources.Add("", std::move(source));
  Lexer lexer(file, context);
  std::optional<Span> span = lexer.TakeDirective("version");
  if (!span) return {std::nullopt, file.text()};
  std::string words;
  for (const TokenKind kind : {TokenKind::kNumber, TokenKind::kIdentifier}) {
    const Token token = lexer.Next();
    if (token.kind != kind) break;
    words += token.name.text();
    span->end = token.span.end;
  }
  std::string rest = file.text();
  std::replace_if(
      rest.data() + (span->begin - file.begin()), rest.data() + (span->end - file.begin()),
      [](char c) { return c != '\n'; }, ' ');
  return {ParseVersionProfile(words), std::move(rest)};
}

}  // namespace

std::string ToString(VersionProfile version) {
  const std::string_view profile = kProfiles[static_cast<int>(version.profile)];
  return std::to_string(version.number).append(profile.empty() ? "" : " ").append(profile);
}

std::optional<VersionProfile> ParseVersionProfile(std::string_view text) {
  int number = 0;
  text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), number).ptr -
                     text.data());
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  const auto* profile =
      std::find(std::begin(kProfiles), std::end(kProfiles), text.substr(0, text.find(' ')));
  if (!IsKnownVersion(number) || profile == std::end(kProfiles)) return std::nullopt;
  return VersionProfile{number, static_cast<Profile>(profile - kProfiles)};
}

std::optional<VersionProfile> DeclaredVersion(std::string source) {
  return TakeVersion(std::move(source)).version;
}

std::string WithProfileOf(VersionProfile forced, const std::string& source) {
  const auto [declared, rest] = TakeVersion(source);
  if ((declared ? declared->profile : Profile::kNone) == forced.profile) return source;
  // Before GLSL 3.30 the number was that of the directive's own line.
  const bool numbers_next_line = forced.profile == Profile::kEs || forced.number >= 330;
  return "#version " + ToString(forced) + (numbers_next_line ? "\n#line 1\n" : "\n#line 0\n") +
         rest;
}

std::string FaultOf(VersionProfile version) {
  const std::string directive = "#version " + ToString(version);
  const Report report = PreprocessToText({"", directive}, {.front_end = FrontEnd::kNative});
  if (report.outcome == Outcome::kSuccess) return "";
  return "the options force `" + directive + "`, but " + report.diagnostic_list.front().message;
}

}  // namespace glslang_ext::shaderc
