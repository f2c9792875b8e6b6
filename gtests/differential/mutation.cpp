#include "gtests/differential/mutation.h"

#include <algorithm>
#include <cctype>

#include "gtests/differential/text.h"
#include "gtests/differential/vocabulary.h"

namespace glslang_ext::test {
namespace {

bool IsWordCharacter(unsigned char c) { return std::isalnum(c) != 0 || c == '_'; }
bool IsDigit(unsigned char c) { return std::isdigit(c) != 0; }

size_t TokenLength(std::string_view rest) {
  size_t length = 1;
  if (IsWordCharacter(rest[0])) {
    const auto goes_on = [&](char c) {
      return IsWordCharacter(c) || (c == '.' && IsDigit(rest[0]));
    };
    while (length < rest.size() && goes_on(rest[length])) ++length;
  } else if (Contains("+-*/%<>=!&|^", rest.substr(0, 1))) {
    if (rest.size() > 1 && rest[1] == rest[0]) ++length;
    if (rest.size() > length && rest[length] == '=') ++length;
  }
  return length;
}

// None for a directive.
Spellings Tokenize(std::string_view line) {
  Spellings tokens;
  while (!line.empty() && !line.starts_with("//") && !line.starts_with('#')) {
    const size_t length = TokenLength(line);
    if (!Contains(" \t\r", line.substr(0, 1))) tokens.emplace_back(line.substr(0, length));
    line.remove_prefix(length);
  }
  return tokens;
}

// Changes a line at one token. Each change returns false if it does not apply there.
class LineEditor {
 public:
  LineEditor(Spellings tokens, const std::vector<Spellings>& shader, Dice& dice)
      : tokens_(std::move(tokens)), shader_(shader), dice_(dice), at_(dice.Below(tokens_.size())) {}

  bool Edit() {
    switch (dice_.Below(12)) {
      case 0: return SwapName();
      case 1: return AddQualifier();
      case 2: return AddLayout();
      case 3: return DropQualifier();
      case 4: return ChangeListItem();
      case 5: return AddSuffix();
      case 6: return AddUnaryOperator();
      case 7: return SwapLayout();
      case 8: return SwapName();
      default: return SwapWithinFamily();
    }
  }

  std::string Text() const { return Join(tokens_, " "); }

 private:
  static bool IsName(const Spellings& line, size_t at) {
    const std::string& token = line[at];
    return IsWordCharacter(token[0]) && !IsInLayout(line, at) &&
           (token.starts_with("gl_") || Vocabulary::Get().FamilyOf(token) == nullptr) &&
           !Contains(" layout struct if else for while do switch case default precision main ",
                     ' ' + token + ' ');
  }

  static bool IsInLayout(const Spellings& line, size_t at) {
    while (at > 0 && line[at] != ")" && line[at] != "layout") --at;
    return line[at] == "layout";
  }

  static bool IsCalled(const Spellings& line, size_t at) {
    return at + 1 < line.size() && line[at + 1] == "(";
  }

  static bool IsField(const Spellings& line, size_t at) { return at > 0 && line[at - 1] == "."; }

  const Spellings* Family() const { return words_.FamilyOf(tokens_[at_]); }

  bool IsInDeclarationHead() const {
    const bool is_type = Family() == &words_.data_types || Family() == &words_.opaque_types;
    return (is_type && !IsCalled(tokens_, at_)) || Family() == &words_.qualifiers;
  }

  bool SwapWithinFamily() {
    if (IsField(tokens_, at_) && tokens_[at_].find_first_not_of("xyzwrgba") == std::string::npos) {
      tokens_[at_] = dice_.Pick(words_.swizzles);
      return true;
    }
    if (Family() == nullptr || (tokens_[at_] == "=" && IsInLayout(tokens_, at_))) return false;
    tokens_[at_] = dice_.Pick(*Family());
    return true;
  }

  // For another of the shader's names: a function for a function, a field for a field.
  bool SwapName() {
    if (!IsName(tokens_, at_)) return false;
    Spellings names;
    for (const Spellings& line : shader_) {
      for (size_t at = 0; at < line.size(); ++at) {
        if (IsCalled(line, at) == IsCalled(tokens_, at_) &&
            IsField(line, at) == IsField(tokens_, at_) && IsName(line, at)) {
          names.push_back(line[at]);
        }
      }
    }
    tokens_[at_] = dice_.Pick(names);
    return true;
  }

  bool AddQualifier() {
    if (!IsInDeclarationHead()) return false;
    tokens_[at_].insert(0, dice_.Pick(words_.qualifiers) + ' ');
    return true;
  }

  bool DropQualifier() {
    if (Family() != &words_.qualifiers) return false;
    tokens_[at_].clear();
    return true;
  }

  bool AddLayout() {
    if (!IsInDeclarationHead()) return false;
    tokens_[at_].insert(0, "layout(" + dice_.Pick(words_.layouts) + ") ");
    return true;
  }

  // The end of the argument, parameter or layout item that follows the token; 0 if none does.
  size_t EndOfItem() const {
    if (tokens_[at_] != "(" && tokens_[at_] != ",") return 0;
    int depth = 0;
    for (size_t end = at_ + 1; end < tokens_.size(); ++end) {
      if (depth == 0 && (tokens_[end] == "," || tokens_[end] == ")")) return end;
      depth += (tokens_[end] == "(" ? 1 : 0) - (tokens_[end] == ")" ? 1 : 0);
    }
    return 0;
  }

  void ReplaceItem(size_t end, const std::string& item) {
    tokens_.erase(tokens_.begin() + at_ + 1, tokens_.begin() + end);
    tokens_[at_] += item;
  }

  bool SwapLayout() {
    const size_t end = EndOfItem();
    if (end == 0 || !IsInLayout(tokens_, at_)) return false;
    ReplaceItem(end, dice_.Pick(words_.layouts));
    return true;
  }

  bool ChangeListItem() {
    const size_t end = EndOfItem();
    if (end == 0) return false;
    const std::string item = Join({tokens_.begin() + at_ + 1, tokens_.begin() + end}, " ");
    switch (dice_.Below(4)) {
      case 0: ReplaceItem(end, item + ", " + item); break;
      case 1: ReplaceItem(end, item + ", " + dice_.Pick(words_.literals)); break;
      case 2: ReplaceItem(end, dice_.Pick(words_.literals)); break;
      default:
        if (tokens_[at_] == ",") {
          tokens_[at_].clear();
        } else if (tokens_[end] == ",") {
          tokens_[end].clear();
        }
        ReplaceItem(end, "");
    }
    return true;
  }

  bool AddSuffix() {
    if (!IsName(tokens_, at_) && Family() != &words_.data_types) return false;
    if (IsCalled(tokens_, at_)) return false;
    tokens_[at_] += dice_.Pick({"[]", "[0]", "[2]", "[2][3]", "[5]", ".x", ".length()", "++"});
    return true;
  }

  bool AddUnaryOperator() {
    const bool starts_operand = tokens_[at_] == "(" || Family() == &words_.assignments;
    if (!starts_operand || IsInLayout(tokens_, at_)) return false;
    tokens_[at_] += dice_.Pick({" -", " +", " !", " ~", " ++", " --"});
    return true;
  }

  const Vocabulary& words_ = Vocabulary::Get();
  Spellings tokens_;
  const std::vector<Spellings>& shader_;
  Dice& dice_;
  size_t at_;
};

// A changed declaration mostly breaks its uses, and that error would hide how it is judged itself.
void EmptyMain(Spellings& lines) {
  const auto main = std::find_if(lines.begin(), lines.end(), [](const std::string& line) {
    return line.starts_with("void main");
  });
  if (main == lines.end()) return;
  *main = "void main() {}";
  lines.erase(main + 1, lines.end());
}

std::string EditSomeLine(Spellings& lines, Dice& dice) {
  std::vector<Spellings> tokens;
  for (const std::string& line : lines) tokens.push_back(Tokenize(line));
  // A shader may have no line that can be changed.
  for (int attempt = 0; attempt < 1000; ++attempt) {
    const size_t at = dice.Below(lines.size());
    // Every seed has this line, so it would be changed far more often than any other.
    if (tokens[at].empty() || lines[at].starts_with("void main")) continue;
    LineEditor editor(tokens[at], tokens, dice);
    if (!editor.Edit() || Tokenize(editor.Text()) == tokens[at]) continue;
    lines[at] = editor.Text();
    return lines[at];
  }
  return "nothing";
}

std::string DropOrCopyLine(Spellings& lines, Dice& dice) {
  const auto line = lines.begin() + dice.Below(lines.size());
  const std::string text = *line;
  if (dice.Percent(60)) {
    lines.erase(line);
    return "without " + text;
  }
  lines.insert(lines.begin() + dice.Between(1, lines.size()), text);
  return "another " + text;
}

}  // namespace

Mutant Mutate(const TestShader& seed, Dice& dice, bool may_empty_main) {
  Mutant mutant{seed};
  Spellings lines = Split(seed.text, '\n');
  if (may_empty_main && dice.Percent(25)) EmptyMain(lines);
  if (dice.Percent(92)) {
    mutant.change = EditSomeLine(lines, dice);
  } else {
    mutant.change = DropOrCopyLine(lines, dice);
  }
  mutant.shader.text = Join(lines, "\n") + '\n';
  return mutant;
}

}  // namespace glslang_ext::test
