#include "Driver/language_server/project.h"

#include <algorithm>
#include <numeric>

#include "Driver/language_server/snapshot.h"
#include "Driver/platform/folder.h"
#include "Driver/platform/path.h"
#include "glslang-ext/api/files.h"

namespace glslang_ext::lsp {
namespace {

// For as long as it lives, as `build` does for good.
class InFolder {
 public:
  explicit InFolder(const std::string& folder)
      : before_(platform::WorkingFolder()),
        has_entered_(platform::SetWorkingFolder(folder + '.')) {}
  ~InFolder() { platform::SetWorkingFolder(before_); }
  InFolder(const InFolder&) = delete;
  InFolder& operator=(const InFolder&) = delete;

  bool has_entered() const { return has_entered_; }

 private:
  std::string before_;
  bool has_entered_;
};

// Takes the first job that agrees with most of `wanted`, and adds to `met` what that one does.
void ChooseJob(const decltype(EditorSettings::permutation)& wanted, ProjectShader& shader,
               std::set<std::string>& met) {
  if (wanted.empty()) return;
  const batch::ShaderSet& set = shader.plan->sets()[shader.jobs[0].set];
  std::vector<std::string> best;
  for (size_t number = 0; number < shader.jobs.size() && best.size() < wanted.size(); ++number) {
    const batch::Choice choice = shader.plan->ChoiceOf(shader.jobs[number]);
    std::vector<std::string> agreeing;
    for (const auto& [macro, value] : wanted) {
      const auto axis = std::find_if(set.axes.begin(), set.axes.end(),
                                     [&name = macro](const auto& it) { return it.macro == name; });
      const std::string line = "#define " + macro + ' ' + (value ? *value + '\n' : "");
      if (axis != set.axes.end()
              ? axis->values[choice[axis - set.axes.begin()]].text == value
              : (set.options.preamble.find(line) != std::string::npos) == value.has_value()) {
        agreeing.push_back(macro);
      }
    }
    if (agreeing.size() <= best.size()) continue;
    best = std::move(agreeing);
    shader.chosen = number;
  }
  shader.matches = best.size();
  met.insert(best.begin(), best.end());
}

}  // namespace

Compilation ProjectShader::Permutation(size_t number) const {
  Compilation compilation = base;
  if (!plan) return compilation;
  const std::vector<batch::Axis>& axes = plan->sets()[jobs[number].set].axes;
  const batch::Choice choice = plan->ChoiceOf(jobs[number]);
  for (size_t i = 0; i < choice.size(); ++i)
    compilation.options.preamble += axes[i].values[choice[i]].preamble;
  return compilation;
}

std::vector<size_t> ProjectShader::Sample(size_t most) const {
  const size_t count = permutation_count();
  // A step near the golden section, with no factor of the count, varies every macro.
  size_t step = count <= most ? 1 : count * 618 / 1000;
  while (std::gcd(step, count) != 1) ++step;
  std::vector<size_t> numbers = {chosen};
  while (numbers.size() < std::min(count, most)) numbers.push_back((numbers.back() + step) % count);
  return numbers;
}

Project::Project(std::string root, const EditorSettings& settings, const FlagRules& rules)
    : root_(std::move(root)), settings_(settings), rules_(rules) {
  const std::string name = settings.manifest.empty() ? "manifest.json" : settings.manifest;
  manifest_path_ = PathWithin(root_, platform::PortablePath(name));
}

bool Project::Refresh(std::vector<std::string>& problems) {
  std::optional<std::string> text;
  if (platform::IsAbsolutePath(manifest_path_) &&
      platform::StatusOf(manifest_path_).kind == platform::FileKind::kRegular) {
    text = ReadSourceFile(manifest_path_).value_or(IncludedFile{}).text;
  }
  if (std::exchange(is_loaded_, true) && text == manifest_text_) return false;
  manifest_text_ = std::move(text);
  shaders_.clear();
  by_key_.clear();

  folder_ = manifest_text_ ? FolderOfPath(manifest_path_) : root_;
  common_flags_ = {};
  last_flags_ = {"the setting `flags`", settings_.flags};
  if (const auto sets = Apply({}); !sets) {
    problems.push_back(sets.failure().message);
    last_flags_ = {};
  }
  const std::optional<Failure> failure =
      manifest_text_ ? Load(*manifest_text_, problems) : std::nullopt;
  if (failure) problems.push_back(failure->message);
  has_manifest_ = manifest_text_ && !failure;
  if (has_manifest_) return true;
  folder_ = root_.empty() ? platform::WorkingFolder() + '/' : root_;
  common_flags_ = {"the default flags", {"--target-env", "vulkan1.3", "-I" + folder_}};
  return true;
}

Result<std::vector<batch::ShaderSet>> Project::Apply(const batch::Manifest& manifest) const {
  const InFolder in_folder(folder_);
  return rules_(manifest, last_flags_);
}

ProjectShader Project::ShaderOf(const batch::ShaderSet& set) const {
  ProjectShader shader{{folder_, set.source, set.stage, set.options, set.include_folders},
                       FileKeyOf(PathWithin(folder_, set.source))};
  shader.base.options.include = nullptr;
  return shader;
}

std::optional<Failure> Project::Load(const std::string& text, std::vector<std::string>& problems) {
  const Result<batch::Manifest> manifest = [&] {
    const InFolder in_folder(folder_);
    return batch::ParseManifest(text, manifest_path_);
  }();
  if (!manifest) return manifest.failure();
  Result<std::vector<batch::ShaderSet>> sets = Apply(*manifest);
  if (!sets) return sets.failure();
  Result<batch::Plan> made = batch::Plan::Make(std::move(*sets), {true, false, false});
  if (!made) return made.failure();
  common_flags_ = manifest->flags;

  const auto plan = std::make_shared<const batch::Plan>(std::move(*made));
  std::set<std::string> met;
  for (std::span<const batch::Job> jobs = plan->jobs(); !jobs.empty();) {
    const uint32_t set = jobs[0].set;
    auto shader = std::make_shared<ProjectShader>(ShaderOf(plan->sets()[set]));
    shader->plan = plan;
    shader->jobs = {jobs.begin(), std::find_if(jobs.begin(), jobs.end(), [&](const batch::Job& it) {
                      return it.set != set;
                    })};
    jobs = jobs.subspan(shader->jobs.size());
    ChooseJob(settings_.permutation, *shader, met);
    const ProjectShader*& best = by_key_[shader->key];
    if (best == nullptr || shader->matches > best->matches) best = shader.get();
    shaders_.push_back(std::move(shader));
  }
  for (const auto& [macro, value] : settings_.permutation) {
    if (met.contains(macro)) continue;
    problems.push_back("the setting `permutation` asks for " + macro +
                       (value ? '=' + *value : " undefined") +
                       ", but the manifest builds no such permutation");
  }
  return std::nullopt;
}

const ProjectShader* Project::Find(const std::string& key) const {
  const auto found = by_key_.find(key);
  return found != by_key_.end() ? found->second : nullptr;
}

ProjectShaders Project::Shaders() const {
  if (has_manifest_ || root_.empty()) return shaders_;
  const InFolder in_folder(folder_);
  if (!in_folder.has_entered()) return {};
  Result<batch::Manifest> listed = batch::ListShaders("", folder_);
  if (!listed) return {};
  listed->flags = common_flags_;
  const Result<std::vector<batch::ShaderSet>> sets = Apply(*listed);
  if (!sets) return {};
  ProjectShaders shaders;
  for (const batch::ShaderSet& set : *sets)
    shaders.push_back(std::make_shared<ProjectShader>(ShaderOf(set)));
  return shaders;
}

ProjectShader Project::Unlisted(const std::string& path, Stage stage) const {
  const std::string source = path.starts_with(folder_) ? path.substr(folder_.size()) : path;
  batch::Manifest manifest{.flags = common_flags_};
  manifest.shaders.push_back({{.source = source}, {"", {"-S", std::string(StageSuffix(stage))}}});
  const Result<std::vector<batch::ShaderSet>> sets = Apply(manifest);
  // A file of limits may have gone since the flags were last read.
  ProjectShader shader =
      ShaderOf(sets ? sets->front() : batch::ShaderSet{.source = source, .stage = stage});
  shader.key = FileKeyOf(path);
  return shader;
}

}  // namespace glslang_ext::lsp
