# fuzz/*.cpp are the targets, which fuzz_test runs in every build. fuzz/engine/ joins them to
# libFuzzer, which only a build with its instrumentation can link.

file(GLOB target_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/fuzz/*.cpp")
add_library(glslang_ext_fuzz_targets STATIC ${target_sources})
target_link_libraries(glslang_ext_fuzz_targets PUBLIC glslang_ext_commands
                      glslang_ext_test_environment PRIVATE $<LINK_ONLY:glslang_ext_test_support>)
target_link_libraries(fuzz_test PRIVATE glslang_ext_fuzz_targets)
target_link_libraries(summary_test PRIVATE glslang_ext_fuzz_targets)

list_sources(engine_sources fuzz/engine)
if(NOT has_fuzzer_coverage)
  target_compile_options(glslang_ext_fuzz_targets PRIVATE -O0)
  # Compiled but not linked, so that it keeps up with the code that it uses.
  add_library(glslang_ext_fuzz_engine OBJECT ${engine_sources})
  target_compile_options(glslang_ext_fuzz_engine PRIVATE -O0)
  target_link_libraries(glslang_ext_fuzz_engine PRIVATE glslang_ext_fuzz_targets)
  return()
endif()

add_executable(glslang-ext-fuzz ${engine_sources} gtests/differential/mutation.cpp
               gtests/differential/text.cpp gtests/differential/vocabulary.cpp)
# Mutators are not under test, and with instrumentation they would take most of the time.
target_compile_options(glslang-ext-fuzz PRIVATE -fno-sanitize=all)
target_link_options(glslang-ext-fuzz PRIVATE -fsanitize=fuzzer)
# The bridges are instrumented too, and look for libFuzzer's symbols in the program.
set_target_properties(glslang-ext-fuzz PROPERTIES ENABLE_EXPORTS ON)
target_link_libraries(glslang-ext-fuzz PRIVATE glslang_ext_fuzz_targets)
# It makes the seeds of the target `pack`.
add_dependencies(glslang-ext-fuzz glslang-ext)
