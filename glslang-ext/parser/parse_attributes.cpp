#include "glslang-ext/parser/parser.h"

namespace glslang_ext {
namespace {

using enum TokenKind;

void ParseAttribute(Parser& p, Attributes& attributes) {
  if (!p.At(kIdentifier)) p.Expected("an attribute");
  const Token& token = p.Advance();
  const std::string_view name = token.name.text();
  const Expr* argument = p.At(kLeftParen) ? ParseParenthesized(p) : nullptr;
  ControlHints& hints = attributes.hints;
  Extension extension = Extension::kControlFlowAttributes;
  if (name == "unroll") {
    hints.unroll = true;
  } else if (name == "dont_unroll" || name == "loop") {
    hints.dont_unroll = true;
  } else if (name == "flatten") {
    hints.flatten = true;
  } else if (name == "dont_flatten" || name == "branch") {
    hints.dont_flatten = true;
  } else if (name == "dependency_infinite") {
    hints.dependency_infinite = true;
  } else if (name == "dependency_length" && argument != nullptr && argument->IsConstant() &&
             argument->type->IsScalarOf(kInts) && argument->values->integer() > 0) {
    hints.dependency_length = argument->values->bits;
  } else if (name == "maximally_reconverges") {
    attributes.maximally_reconverges = true;
    extension = Extension::kMaximalReconvergence;
  } else if (name == "subgroup_uniform_control_flow") {
    attributes.subgroup_uniform_control_flow = true;
    extension = Extension::kSubgroupUniformControlFlow;
  } else {
    p.diagnostics.Warning(token.span, "unknown-attribute",
                          "the attribute `{}` is unknown in this form, and is ignored", name);
    return;
  }
  p.Require(token.span, Under(extension), name);
}

}  // namespace

Attributes ParseAttributeLists(Parser& p) {
  Attributes attributes;
  while (p.Accept(kLeftBracket)) {
    p.Expect(kLeftBracket);
    do {
      ParseAttribute(p, attributes);
    } while (p.Accept(kComma));
    p.Expect(kRightBracket);
    p.Expect(kRightBracket);
  }
  return attributes;
}

}  // namespace glslang_ext
