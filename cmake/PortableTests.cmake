# The tests for a system other than the Linux that builds: gtests/portable/, and those of the
# arithmetic. They need no glslang, Vulkan or shell, and GoogleTest is built from its source.

find_path(GLSLANG_EXT_GTEST_SOURCE googlemock/src/gmock-all.cc PATHS /usr/src/googletest
          NO_CMAKE_FIND_ROOT_PATH REQUIRED DOC "A copy of GoogleTest's source")
set(gtest_folders "${GLSLANG_EXT_GTEST_SOURCE}/googletest" "${GLSLANG_EXT_GTEST_SOURCE}/googlemock")

file(GLOB portable_sources CONFIGURE_DEPENDS gtests/portable/*_test.cpp)
add_executable(portable_test ${portable_sources} gtests/narrow_float_test.cpp gtests/number_test.cpp
  gtests/real_functions_test.cpp gtests/support/process.cpp gtests/support/test_shaders.cpp
  gtests/support/${system_family}/running_program.cpp)
add_library(portable_gtest STATIC "${GLSLANG_EXT_GTEST_SOURCE}/googletest/src/gtest-all.cc"
            "${GLSLANG_EXT_GTEST_SOURCE}/googlemock/src/gmock-all.cc"
            "${GLSLANG_EXT_GTEST_SOURCE}/googlemock/src/gmock_main.cc")
list(TRANSFORM gtest_folders APPEND /include OUTPUT_VARIABLE gtest_includes)
target_include_directories(portable_gtest SYSTEM PUBLIC ${gtest_includes} PRIVATE ${gtest_folders})
target_compile_options(portable_gtest PUBLIC $<IF:$<BOOL:${MSVC}>,/Od,-O0>)
set_target_properties(portable_gtest PROPERTIES COMPILE_WARNING_AS_ERROR OFF)

target_link_libraries(portable_test PRIVATE glslang_ext_test_environment portable_gtest)
target_precompile_headers(portable_test PRIVATE <gmock/gmock.h>)
link_private_runtime(portable_test)
set_target_properties(portable_test PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/gtests")
add_dependencies(portable_test ${programs})
add_test(NAME portable_test COMMAND portable_test --gtest_brief=1)

if(WIN32)
  add_test(NAME zip_test COMMAND "${CMAKE_COMMAND}" "-DBINARY_DIR=${PROJECT_BINARY_DIR}"
           "-DSOURCE_DIR=${PROJECT_SOURCE_DIR}" "-DOBJDUMP=${CMAKE_OBJDUMP}"
           "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
           -P "${PROJECT_SOURCE_DIR}/gtests/package/zip.cmake")
endif()
