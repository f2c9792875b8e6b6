# Each gtests/**/NAME_test.cpp is one program and one CTest entry, called NAME_test; one that runs
# shaders is also NAME_test_under_layer. Every other source in gtests/ goes into a library that they
# share.

# Otherwise libraries get -fPIC and programs -fPIE, and they cannot share a precompiled header.
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)

set(flags "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_RELEASE}")
string(REGEX MATCH "-fsanitize=[^ ]*address" has_address_sanitizer "${flags}")
string(REGEX MATCH "-fsanitize=[^ ]*fuzzer-no-link" has_fuzzer_coverage "${flags}")

target_compile_definitions(glslang_ext_test_environment INTERFACE
  GLSLANG_EXT_CXX_COMPILER="${CMAKE_CXX_COMPILER}"
  GLSLANG_EXT_REFERENCE_GLSLANG="${GLSLANG_EXECUTABLE}"
  GLSLANG_EXT_SANITIZED=$<BOOL:${has_address_sanitizer}>
  GLSLANG_EXT_LAVAPIPE_ICD="${LAVAPIPE_ICD}")

# A process holds one shared libstdc++, and conda-forge's libraries, which the tests load, need
# the newer one that lies beside them.
cmake_path(GET SPIRV_TOOLS_LIBRARY PARENT_PATH spirv_tools_folder)
find_file(newer_runtime libstdc++.so PATHS "${GLSLANG_EXT_DEPS_DIR}/main/lib"
          "${spirv_tools_folder}" NO_DEFAULT_PATH NO_CACHE)
if(newer_runtime)
  cmake_path(GET newer_runtime PARENT_PATH runtime_folder)
  target_link_directories(glslang_ext_test_environment INTERFACE "${runtime_folder}")
endif()

# The libraries that a program loads must share the sanitizer's allocator and one C++ runtime.
if(has_address_sanitizer)
  set_target_properties(glslang-ext glslc-ext PROPERTIES LINK_OPTIONS ""
                        LINK_DIRECTORIES "${runtime_folder}")
  target_compile_definitions(glslang-ext-spirv-tools PRIVATE GLSLANG_EXT_SANITIZED=1)
  # That check needs type information, and glslang is built without it.
  target_compile_options(glslang-ext-bridge PRIVATE -fno-sanitize=vptr)
  # With little optimisation, much of a file's time goes into reading these.
  foreach(layer glslang_ext_front_end glslang_ext_spirv glslang_ext glslang_ext_commands)
    target_precompile_headers(${layer} PRIVATE <algorithm> <array> <functional> <map> <memory>
                              <optional> <span> <string> <unordered_map> <variant> <vector>)
  endforeach()
endif()

list_sources(test_sources gtests)
set(support_sources ${test_sources})
list(FILTER test_sources INCLUDE REGEX "_test\\.cpp$")
list(FILTER support_sources EXCLUDE REGEX "_test\\.cpp$|/gtests/differential/")

add_library(glslang_ext_test_support STATIC ${support_sources})
target_link_libraries(glslang_ext_test_support PUBLIC glslang_ext_test_environment GTest::gmock
                      GTest::gtest Vulkan::Headers Vulkan::Loader)
# Test code takes far longer to optimise than to run.
target_compile_options(glslang_ext_test_support PUBLIC -O0)
if(has_fuzzer_coverage)
  target_compile_options(glslang_ext_test_support PUBLIC -fno-sanitize=fuzzer-no-link)
endif()
target_precompile_headers(glslang_ext_test_support PRIVATE <gmock/gmock.h> <gtest/gtest.h>)

# The differential tests call glslang in their own process, so they alone link it.
cmake_path(GET GLSLANG_EXECUTABLE PARENT_PATH glslang_folder)
find_path(reference_headers glslang/Include/glslang_c_interface.h
          HINTS "${glslang_folder}/../include" REQUIRED NO_CACHE)
find_library(reference_library glslang HINTS "${glslang_folder}/../lib" REQUIRED NO_CACHE)
find_library(reference_limits glslang-default-resource-limits
             HINTS "${glslang_folder}/../lib" REQUIRED NO_CACHE)
list_sources(differential_sources gtests/differential)
list(FILTER differential_sources EXCLUDE REGEX "_test\\.cpp$")
add_library(glslang_ext_differential STATIC ${differential_sources})
target_include_directories(glslang_ext_differential SYSTEM PRIVATE "${reference_headers}")
target_link_libraries(glslang_ext_differential PUBLIC glslang_ext_test_support
                      PRIVATE "${reference_library}" "${reference_limits}")
target_precompile_headers(glslang_ext_differential REUSE_FROM glslang_ext_test_support)

look_for(vulkan-validation-layers)
if(NOT found)
  message(STATUS "No recent Vulkan validation layer: the tests under it will skip. "
                 "See docs/testing.md.")
endif()

# Without a layer the path leads nowhere, which hides one that is too old.
function(add_test_under_layer program)
  add_test(NAME ${program}_under_layer COMMAND ${program} --gtest_brief=1)
  set_tests_properties(${program}_under_layer PROPERTIES
    ENVIRONMENT "GLSLANG_EXT_UNDER_LAYER=1;VK_LAYER_PATH=${VALIDATION_LAYER_MANIFEST}"
    SKIP_REGULAR_EXPRESSION "Skipped\nno validation layer")
endfunction()

foreach(source IN LISTS test_sources)
  cmake_path(GET source STEM name)
  add_executable(${name} "${source}")
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/gtests")
  target_link_libraries(${name} PRIVATE glslang_ext_test_support GTest::gtest_main)
  if(source MATCHES "/gtests/differential/")
    target_link_libraries(${name} PRIVATE glslang_ext_differential)
  endif()
  target_precompile_headers(${name} REUSE_FROM glslang_ext_test_support)
  add_dependencies(${name} glslang-ext glslc-ext)
  if(NOT name STREQUAL "validation_layer_test")
    add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  endif()
  file(STRINGS "${source}" runs_shaders REGEX "GpuTest|DeviceFixture|WhyNoDevice" LIMIT_COUNT 1)
  if(runs_shaders)
    add_test_under_layer(${name})
  endif()
endforeach()

# The programs that run heap shaders do so in both emulated forms too, under the layer if it is there.
set(layer_if_found "")
if(VALIDATION_LAYER_MANIFEST)
  set(layer_if_found "GLSLANG_EXT_UNDER_LAYER=1;VK_LAYER_PATH=${VALIDATION_LAYER_MANIFEST}")
endif()
foreach(program examples_test heap_execution_test image_execution_test memory_execution_test)
  foreach(form typed mutable)
    add_test(NAME ${program}_${form} COMMAND ${program} --gtest_brief=1)
    set_tests_properties(${program}_${form} PROPERTIES
                         ENVIRONMENT "GLSLANG_EXT_EMULATE_HEAPS=${form};${layer_if_found}")
  endforeach()
endforeach()

add_subdirectory(examples/renderer)
target_compile_options(heap-renderer PRIVATE -O0)
target_link_directories(heap-renderer PRIVATE ${runtime_folder})
find_file(SWIFTSHADER_ICD vk_swiftshader_icd.json HINTS "${GLSLANG_EXT_DEPS_DIR}/swiftshader"
          PATHS /usr/lib/chromium)
target_compile_definitions(renderer_test PRIVATE GLSLANG_EXT_SWIFTSHADER_ICD="${SWIFTSHADER_ICD}")
add_dependencies(renderer_test heap-renderer)

target_compile_definitions(drop_in_test PRIVATE GLSLANG_EXT_REFERENCE_GLSLC="${GLSLC_EXECUTABLE}")
target_compile_definitions(diagnostic_names_test PRIVATE
                           GLSLANG_EXT_VALIDATOR_LIBRARY="$<TARGET_FILE:glslang-ext-spirv-tools>")
include(cmake/Fuzz.cmake)
include(cmake/LanguageServerTests.cmake)

# The short run under the sanitizers: the tests that reach most of the product in the least time.
set(quick_tests baseline_test build_test builtins_test checker_test command_line_test emitter_test
                fuzz_test inspect_test library_test lsp_replay_test preprocessor_test reader_test
                rewrite_test same_bytes_test validate_test)
add_custom_target(quick_tests)
add_dependencies(quick_tests ${quick_tests})
set_tests_properties(${quick_tests} PROPERTIES LABELS quick)

foreach(route tarball fetch_content)
  add_test(NAME ${route}_test COMMAND "${CMAKE_COMMAND}" -DROUTE=${route}
           "-DSOURCE_DIR=${PROJECT_SOURCE_DIR}" "-DBINARY_DIR=${PROJECT_BINARY_DIR}"
           "-DDEPS_DIR=${GLSLANG_EXT_DEPS_DIR}" "-DLIBDIR=${CMAKE_INSTALL_LIBDIR}"
           "-DCXX=${CMAKE_CXX_COMPILER}" -P "${PROJECT_SOURCE_DIR}/gtests/package/check.cmake")
endforeach()
set_tests_properties(fetch_content_test PROPERTIES LABELS second-build TIMEOUT 1800)
if(has_address_sanitizer)
  # It links the packaged library as a user would, with no sanitizer's runtime.
  set_tests_properties(tarball_test PROPERTIES DISABLED ON)
endif()
add_test(NAME add_shaders_test COMMAND "${CMAKE_COMMAND}" "-DBINARY_DIR=${PROJECT_BINARY_DIR}"
         "-DLIBDIR=${CMAKE_INSTALL_LIBDIR}" -P "${PROJECT_SOURCE_DIR}/gtests/package/add_shaders.cmake")
