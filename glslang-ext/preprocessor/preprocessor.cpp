#include "glslang-ext/preprocessor/preprocessor.h"

#include <algorithm>

#include "glslang-ext/preprocessor/condition.h"
#include "glslang-ext/preprocessor/directives.h"
#include "glslang-ext/preprocessor/limits.h"
#include "glslang-ext/preprocessor/spelling.h"

namespace glslang_ext {
namespace {

using enum TokenKind;

constexpr std::string_view kPreambleName = "<command line>";

// The name of the encoding if it is a wide one, judged by the byte order mark or by the zero bytes
// of the first character, which is ASCII in any shader.
std::string_view WideEncoding(std::string_view text) {
  using namespace std::string_view_literals;
  if (text.size() < 4) return {};
  if (text.substr(2, 2) == "\0\0"sv || text.starts_with("\0\0"sv)) return "UTF-32";
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) return "UTF-16";
  const auto is_zero = [&](size_t at) { return text[at] == '\0'; };
  return (is_zero(0) && is_zero(2)) || (is_zero(1) && is_zero(3)) ? "UTF-16" : "";
}

}  // namespace

TokenStream Preprocess(std::string file_name, std::string text, const PreprocessOptions& options,
                       Context& context) {
  auto main = Preprocessor::Open(std::move(file_name), std::move(text), {}, context);
  std::optional<VersionDirective> version =
      main ? ReadVersion(main->source, main->lexer, options, context.diagnostics) : std::nullopt;
  if (!version && main && options.recorder != nullptr) version = {.version = kLatestVersion};
  if (!version) return {.tokens = {Token()}};
  return Preprocessor(std::move(main), *version, options, context).Run();
}

std::unique_ptr<Preprocessor::OpenFile> Preprocessor::Open(std::string name, std::string text,
                                                           Span span, Context& context) {
  if (context.sources.size() + text.size() > kMaxSourceBytes) {
    context.diagnostics.Error(span, "source-size-limit",
                              "with `{}`, the sources pass the limit of {} MiB", name,
                              kMaxSourceBytes >> 20);
    return nullptr;
  }
  if (const std::string_view encoding = WideEncoding(text); !encoding.empty()) {
    context.diagnostics.Error(span, "wide-encoding", "`{}` is in {}; save it as UTF-8", name,
                              encoding);
    return nullptr;
  }
  auto file = std::make_unique<OpenFile>(context.sources.Add(name, std::move(text)), context);
  file->identity = std::move(name);
  return file;
}

Preprocessor::Preprocessor(std::unique_ptr<OpenFile> main, const VersionDirective& version,
                           const PreprocessOptions& options, Context& context)
    : options_(options),
      context_(context),
      diagnostics_(context.diagnostics),
      version_(version),
      macros_({version.version, options.stage, options.is_vulkan}, context),
      expander_(macros_, context, options.recorder != nullptr) {
  ExpectTokensOf(main->source);
  stream_.version = version.version;
  if (version.span.begin != 0 || options.version) Keep(version.span, ToString(version));
  Push(std::move(main));
  if (options.preamble.empty()) return;
  auto preamble = Open(std::string(kPreambleName), std::string(options.preamble), {}, context);
  if (preamble == nullptr) return;
  preamble->is_preamble = true;
  Push(std::move(preamble));
}

TokenStream Preprocessor::Run() && {
  Token end;
  while (!files_.empty()) {
    const Token token = expander_.ReadPlainTokens(stream_.tokens, kMaxTokens);
    if (has_stopped()) break;
    if (token.kind == kEnd) {
      end = token;
      Pop();
    } else if (token.kind == kHash && (token.flags & (kStartsLine | kFromMacro)) == kStartsLine) {
      HandleDirective(token);
    } else {
      EmitUnusual(token);
    }
    if (has_stopped()) break;
  }
  if (options_.is_vulkan && !options_.for_printing && !diagnostics_.has_errors()) {
    CheckStageIsEnabled(options_.stage, version_, ever_enabled_, diagnostics_);
  }
  // An error at the end reads better just after the last token than on an empty line.
  if (!stream_.tokens.empty()) end.span.begin = end.span.end = stream_.tokens.back().span.end;
  stream_.tokens.push_back(end);
  stream_.provenance.macro_uses = expander_.TakeUses();
  return std::move(stream_);
}

void Preprocessor::EmitUnusual(Token token) {
  const std::string_view text = Spelling(token);
  if (stream_.tokens.size() >= kMaxTokens) {
    diagnostics_.Error(token.span, "token-limit", "the shader passes the limit of {} tokens",
                       kMaxTokens);
    stopped_ = true;
  } else if (token.kind == kString) {
    const std::optional<std::string> value = Unescape(text);
    if (value) {
      token.name = context_.names.Intern(*value);
      stream_.tokens.push_back(token);
    } else {
      diagnostics_.Error(token.span, "invalid-escape", "\"{}\" has an invalid escape", text);
    }
  } else if (text.starts_with('"')) {
    diagnostics_.Error(token.span, "unterminated-string", "this string has no closing quote");
  } else {
    diagnostics_.Error(token.span, "stray-character", "`{}` has no meaning here", text);
  }
}

// Room that stays unused is never touched, and so costs less than moving the tokens later.
void Preprocessor::ExpectTokensOf(const SourceFile& source) {
  constexpr size_t kUsualBytesPerToken = 3;
  std::vector<Token>& tokens = stream_.tokens;
  const size_t wanted = tokens.size() + source.text().size() / kUsualBytesPerToken;
  if (wanted <= tokens.capacity()) return;
  tokens.reserve(std::min(std::max(wanted, 2 * tokens.capacity()), kMaxTokens + 1));
}

void Preprocessor::Push(std::unique_ptr<OpenFile> file) {
  file->outer_conditionals = conditionals_.size();
  files_.push_back(std::move(file));
  Resume();
}

void Preprocessor::Pop() {
  CloseConditionals();
  files_.pop_back();
  if (!files_.empty()) Resume();
}

// Tells the expander of a change to the current file, or to what `__FILE__` means in it.
void Preprocessor::Resume() {
  expander_.ReadFrom(lexer());
  const bool has_names =
      options_.names_files || WithImplied(requested_).Has(Extension::kCppStyleLineDirective);
  const bool gives_name = !file().number && (file().is_named || has_names);
  expander_.set_file_number(gives_name ? std::nullopt : std::optional(file().number.value_or(0)));
}

void Preprocessor::Include() {
  // Without the header, whatever uses it would be reported too.
  stopped_ = options_.recorder == nullptr;
  const std::optional<HeaderName> header = lexer().NextHeaderName();
  if (!header) return ReportExpected("a file name in \"\" or <>", lexer().Next(), diagnostics_);
  if (!ExpectEnd(lexer().Next())) return;
  if (files_.size() > kMaxIncludeDepth) {
    stopped_ = true;
    return diagnostics_.Error(header->span, "include-depth-limit",
                              "including `{}` passes the limit of {} nested files; is it a cycle?",
                              header->text, kMaxIncludeDepth);
  }
  if (++include_count_ > kMaxIncludes) {
    stopped_ = true;
    return diagnostics_.Error(header->span, "include-count-limit",
                              "including `{}` passes the limit of {} inclusions", header->text,
                              kMaxIncludes);
  }
  std::vector<std::string_view> includers;
  for (const auto& open : files_) {
    if (!open->is_preamble) includers.emplace_back(open->source.name());
  }
  std::reverse(includers.begin(), includers.end());
  std::optional<IncludedFile> found;
  if (options_.include) found = options_.include({header->text, header->is_system, includers});
  if (!found) {
    return diagnostics_.Error(header->span, "include-not-found", "cannot find `{}`", header->text);
  }
  if (found->identity.empty()) found->identity = found->name;
  if (!included_once_.contains(found->identity)) {
    included_ = Open(std::move(found->name), std::move(found->text), header->span, context_);
    stopped_ = included_ == nullptr;
    if (stopped_) return;
    included_->identity = std::move(found->identity);
    ExpectTokensOf(included_->source);
    stream_.provenance.inclusions.push_back({&included_->source, header->span});
  }
  stopped_ = false;
}

}  // namespace glslang_ext
