#include "Driver/batch/manifest.h"

#include <algorithm>
#include <map>
#include <set>

#include "Driver/batch/json.h"

namespace glslang_ext::batch {
namespace {

using Kind = JsonValue::Kind;
using Text = std::string_view;

constexpr Text kVersion = "1";

constexpr size_t kMaxMacros = 256;   // Of one shader.
constexpr size_t kMaxStages = 1024;  // Of one pipeline, in which every two are compared.
// Every shader gets a copy of the manifest's own flags.
constexpr uint64_t kMaxCopiedFlagMebibytes = 128;

// The position of each value of an axis.
using ValuePositions = std::map<std::optional<std::string>, uint32_t>;

// In the order of Kind.
constexpr Text kKindNames[] = {"null", "a boolean", "a number", "a string", "a list", "an object"};

std::string NameOf(Kind kind) { return std::string(kKindNames[static_cast<int>(kind)]); }

bool IsMacroName(Text name) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto is_allowed = [&](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || is_digit(c);
  };
  return !name.empty() && !is_digit(name[0]) && std::all_of(name.begin(), name.end(), is_allowed);
}

const JsonValue* Find(const JsonValue& object, Text key) {
  for (const JsonValue& item : object.items) {
    if (item.key == key) return &item;
  }
  return nullptr;
}

// Reads on after a mistake, and keeps the first.
class ManifestReader {
 public:
  Result<Manifest> Read(const JsonValue& root) && {
    Manifest manifest;
    if (Expect(root, Kind::kObject, "a manifest")) {
      // First, since a later version may have keys that this one does not know.
      CheckVersion(root);
      CheckKeys(root, {"version", "flags", "shaders", "pipelines"});
      manifest.flags = ReadFlags(root);
      for (const JsonValue& shader : Items(Require(root, "shaders"), Kind::kList)) {
        if (Expect(shader, Kind::kObject, "a shader"))
          manifest.shaders.push_back(ReadShader(shader));
      }
      for (const JsonValue& pipeline : Items(Find(root, "pipelines"), Kind::kList)) {
        if (Expect(pipeline, Kind::kObject, "a pipeline"))
          manifest.pipelines.push_back(ReadPipeline(pipeline));
      }
      CheckCopiesOfFlags(manifest);
    }
    if (failure_) return *failure_;
    return manifest;
  }

 private:
  void Fail(Text place, const std::string& message) {
    if (!failure_) failure_ = FailureAt(place, message);
  }

  bool Expect(const JsonValue& value, Kind kind, Text subject) {
    if (value.kind != kind) {
      Fail(value.place,
           std::string(subject) + " must be " + NameOf(kind) + ", not " + NameOf(value.kind));
      return false;
    }
    std::set<Text> keys;
    for (const JsonValue& item : value.items) {
      if (kind == Kind::kObject && !keys.insert(item.key).second) {
        Fail(item.key_place, '`' + item.key + "` is given twice");
      }
    }
    if (value.text.find('\0') != Text::npos) Fail(value.place, "this has a null character");
    return true;
  }

  // None if `value` is null or of another kind.
  std::span<const JsonValue> Items(const JsonValue* value, Kind kind) {
    if (!value || !Expect(*value, kind, '`' + value->key + '`')) return {};
    return value->items;
  }

  const JsonValue* Require(const JsonValue& object, Text key) {
    const JsonValue* value = Find(object, key);
    if (!value) Fail(object.place, '`' + std::string(key) + "` is missing");
    return value;
  }

  void CheckKeys(const JsonValue& object, std::initializer_list<Text> known) {
    for (const JsonValue& item : object.items) {
      if (std::find(known.begin(), known.end(), item.key) != known.end()) continue;
      std::string list;
      for (const Text key : known) list.append(list.empty() ? "`" : ", `").append(key) += '`';
      Fail(item.key_place, '`' + item.key + "` is not a known key; here there are " + list);
    }
  }

  void CheckVersion(const JsonValue& root) {
    const JsonValue* version = Require(root, "version");
    if (!version || !Expect(*version, Kind::kNumber, "`version`")) return;
    if (version->text == kVersion || version->text == std::string(kVersion) + ".0") return;
    Fail(version->place, "this manifest is of version " + version->text +
                             ", and this glslang-ext reads version " + std::string(kVersion));
  }

  std::string ReadText(const JsonValue* value) {
    if (!value) return "";
    const std::string subject = value->key.empty() ? "a stage" : '`' + value->key + '`';
    if (!Expect(*value, Kind::kString, subject)) return "";
    if (value->text.empty()) Fail(value->place, subject + " is empty");
    return value->text;
  }

  std::string ReadPath(const JsonValue* path) {
    // As in `#include`, so that a manifest written on Windows serves everywhere.
    std::string text = ReadText(path);
    std::replace(text.begin(), text.end(), '\\', '/');
    return text;
  }

  FlagList ReadFlags(const JsonValue& owner) {
    const JsonValue* list = Find(owner, "flags");
    FlagList flags{list ? list->place : owner.place};
    for (const JsonValue& word : Items(list, Kind::kList)) {
      if (Expect(word, Kind::kString, "a flag")) flags.words.push_back(word.text);
    }
    return flags;
  }

  void CheckCopiesOfFlags(const Manifest& manifest) {
    uint64_t bytes = 0;
    for (const std::string& word : manifest.flags.words) bytes += sizeof(std::string) + word.size();
    if (bytes * manifest.shaders.size() <= kMaxCopiedFlagMebibytes << 20) return;
    Fail(manifest.flags.place, "these flags, once for each shader, pass the limit of " +
                                   std::to_string(kMaxCopiedFlagMebibytes) + " MiB");
  }

  std::optional<std::string> ReadMacroValue(const JsonValue& value) {
    if (value.kind == Kind::kNull) return std::nullopt;
    if (value.kind != Kind::kString && value.kind != Kind::kNumber) {
      Fail(value.place, "a macro's value must be a string, a number or null, not " +
                            NameOf(value.kind) + R"(; a switch is [null, "1"] or [0, 1])");
    }
    if (value.text.find_first_of(Text("\r\n\0", 3)) != Text::npos) {
      Fail(value.place, "a macro's value must be one line of text");
    }
    return value.text;
  }

  Axis ReadAxis(const JsonValue& list, ValuePositions& positions) {
    Axis axis{list.key};
    if (!IsMacroName(list.key)) Fail(list.key_place, '`' + list.key + "` is not a macro's name");
    for (const JsonValue& value : Items(&list, Kind::kList)) {
      axis.values.push_back({ReadMacroValue(value)});
      if (!positions.emplace(axis.values.back().text, axis.values.size() - 1).second) {
        Fail(value.place, '`' + list.key + "` has this value twice");
      }
    }
    if (axis.values.empty()) Fail(list.place, '`' + list.key + "` has no values");
    return axis;
  }

  // `meant` is one of the axis's values, or a list of them.
  std::vector<uint32_t> ReadSubset(const JsonValue& meant, const ValuePositions& positions) {
    std::vector<uint32_t> subset;
    const std::span values =
        meant.kind == Kind::kList ? std::span(meant.items) : std::span(&meant, 1);
    if (values.empty()) Fail(meant.place, '`' + meant.key + "` has no values");
    for (const JsonValue& value : values) {
      const auto found = positions.find(ReadMacroValue(value));
      if (found == positions.end()) {
        Fail(value.place, "`permutations` does not give `" + meant.key + "` this value");
      } else {
        subset.push_back(found->second);
      }
    }
    std::sort(subset.begin(), subset.end());
    return subset;
  }

  Exclusion ReadExclusion(const JsonValue& object, const std::vector<Axis>& axes,
                          const std::vector<ValuePositions>& positions) {
    Exclusion exclusion;
    if (!Expect(object, Kind::kObject, "an exclusion")) return exclusion;
    if (object.items.empty()) Fail(object.place, "this exclusion names no macro");
    for (const JsonValue& meant : object.items) {
      const auto axis = std::find_if(axes.begin(), axes.end(),
                                     [&](const Axis& it) { return it.macro == meant.key; });
      if (axis == axes.end()) {
        Fail(meant.key_place, "`permutations` has no macro `" + meant.key + '`');
      } else {
        const auto at = static_cast<uint32_t>(axis - axes.begin());
        exclusion.push_back({at, ReadSubset(meant, positions[at])});
      }
    }
    return exclusion;
  }

  Manifest::Entry ReadShader(const JsonValue& object) {
    CheckKeys(object, {"source", "flags", "permutations", "exclude", "output"});
    ShaderSet set{.place = object.place,
                  .source = ReadPath(Require(object, "source")),
                  .output = ReadPath(Find(object, "output"))};
    std::vector<ValuePositions> positions;
    for (const JsonValue& axis : Items(Find(object, "permutations"), Kind::kObject)) {
      if (set.axes.size() == kMaxMacros) {
        Fail(axis.key_place,
             "`permutations` passes the limit of " + std::to_string(kMaxMacros) + " macros");
        break;
      }
      set.axes.push_back(ReadAxis(axis, positions.emplace_back()));
    }
    for (const JsonValue& exclusion : Items(Find(object, "exclude"), Kind::kList)) {
      set.exclusions.push_back(ReadExclusion(exclusion, set.axes, positions));
    }
    return {std::move(set), ReadFlags(object)};
  }

  Pipeline ReadPipeline(const JsonValue& object) {
    CheckKeys(object, {"name", "stages"});
    Pipeline pipeline{object.place, ReadText(Require(object, "name"))};
    if (!pipeline_names_.insert(pipeline.name).second)
      Fail(object.place, "two pipelines have the name `" + pipeline.name + '`');
    for (const JsonValue& stage : Items(Require(object, "stages"), Kind::kList))
      pipeline.sources.push_back({stage.place, ReadPath(&stage)});
    if (pipeline.sources.empty()) Fail(object.place, "this pipeline has no stage");
    if (pipeline.sources.size() > kMaxStages) {
      Fail(object.place,
           "this pipeline passes the limit of " + std::to_string(kMaxStages) + " stages");
    }
    return pipeline;
  }

  std::set<std::string> pipeline_names_;
  std::optional<Failure> failure_;
};

}  // namespace

Result<Manifest> ParseManifest(std::string_view text, std::string_view file_name) {
  const Result<JsonValue> root = ParseJson(text, file_name);
  if (!root) return root.failure();
  return ManifestReader().Read(*root);
}

}  // namespace glslang_ext::batch
