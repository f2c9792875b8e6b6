#include "glslang-ext/preprocessor/token.h"

namespace glslang_ext {

std::string_view ToString(TokenKind kind) {
  using enum TokenKind;
  switch (kind) {
    case kEnd: return "the end of the input";
    case kIdentifier: return "an identifier";
    case kNumber: return "a number";
    case kString: return "a string";
    case kLeftParen: return "(";
    case kRightParen: return ")";
    case kLeftBracket: return "[";
    case kRightBracket: return "]";
    case kLeftBrace: return "{";
    case kRightBrace: return "}";
    case kDot: return ".";
    case kComma: return ",";
    case kColon: return ":";
    case kSemicolon: return ";";
    case kQuestion: return "?";
    case kPlus: return "+";
    case kMinus: return "-";
    case kStar: return "*";
    case kSlash: return "/";
    case kPercent: return "%";
    case kShiftLeft: return "<<";
    case kShiftRight: return ">>";
    case kAmpersand: return "&";
    case kBar: return "|";
    case kCaret: return "^";
    case kTilde: return "~";
    case kBang: return "!";
    case kIncrement: return "++";
    case kDecrement: return "--";
    case kLess: return "<";
    case kGreater: return ">";
    case kLessEqual: return "<=";
    case kGreaterEqual: return ">=";
    case kEqualEqual: return "==";
    case kNotEqual: return "!=";
    case kAndAnd: return "&&";
    case kOrOr: return "||";
    case kXorXor: return "^^";
    case kAssign: return "=";
    case kPlusAssign: return "+=";
    case kMinusAssign: return "-=";
    case kStarAssign: return "*=";
    case kSlashAssign: return "/=";
    case kPercentAssign: return "%=";
    case kShiftLeftAssign: return "<<=";
    case kShiftRightAssign: return ">>=";
    case kAmpersandAssign: return "&=";
    case kBarAssign: return "|=";
    case kCaretAssign: return "^=";
    case kHash: return "#";
    case kHashHash: return "##";
    case kStray: break;
  }
  return "a stray character";
}

}  // namespace glslang_ext
