#include "gtests/support/listing.h"

#include <gtest/gtest.h>

#include "glslang-ext/api/module.h"
#include "gtests/support/modules.h"

namespace glslang_ext::test {

std::string Listing(const std::string& body, const LanguageOptions& parse,
                    const spirv::EmitOptions& emit) {
  const FrontEndResult result = Translate("#version 460\n" + body, parse, emit);
  EXPECT_EQ(result.text, "");
  if (result.module.empty()) return "";
  EXPECT_EQ(OurComplaint(result.module, true), "");
  return *Disassemble(result.module, {.header = false});
}

}  // namespace glslang_ext::test
