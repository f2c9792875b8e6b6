#include "Driver/shaderc/include_session.h"

#include <utility>

namespace glslang_ext::shaderc {

std::optional<IncludedFile> IncludeSession::Find(const IncludeRequest& request) {
  Question question{std::string(request.header), request.is_system,
                    std::string(request.includers.front()), request.includers.size()};
  if (answers_given_ == answers_.size() || answers_[answers_given_].question != question) {
    Result<IncludedFile> file =
        Ask(question, question.is_system ? IncludeType::kStandard : IncludeType::kRelative);
    if (!file && !question.is_system) file = Ask(question, IncludeType::kStandard);
    if (!file && failure_.empty()) failure_ = file.failure().message;
    answers_.resize(answers_given_);
    answers_.push_back(
        {std::move(question), file ? std::optional(std::move(*file)) : std::nullopt});
  }
  return answers_[answers_given_++].file;
}

Result<IncludedFile> IncludeSession::Ask(const Question& question, IncludeType type) {
  if (includer_.resolve == nullptr) return Failure{"the options have no include callbacks"};
  ReleaseFrom(question.depth);
  // The place is made first, so that a lack of memory cannot lose the result.
  IncludeResult*& result = open_.emplace_back(OpenFile{nullptr, question.depth}).result;
  result = includer_.resolve(includer_.user_data, question.header.c_str(), type,
                             question.includer.c_str(), question.depth);
  std::string content;
  if (result != nullptr && result->content != nullptr)
    content.assign(result->content, result->content_length);
  if (result == nullptr || result->name_length == 0) return Failure{std::move(content)};
  return IncludedFile{{result->name, result->name_length}, std::move(content)};
}

void IncludeSession::ReleaseFrom(size_t depth) {
  while (!open_.empty() && open_.back().depth >= depth) {
    IncludeResult* result = open_.back().result;
    open_.pop_back();
    if (result != nullptr && includer_.release != nullptr)
      includer_.release(includer_.user_data, result);
  }
}

}  // namespace glslang_ext::shaderc
