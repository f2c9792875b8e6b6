# A project of a user's. check.cmake copies it out of the checkout and builds it.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES C CXX)

if(DEFINED GLSLANG_EXT_URL)
  include(FetchContent)
  FetchContent_Declare(glslang-ext GIT_REPOSITORY "${GLSLANG_EXT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(glslang-ext)
else()
  find_package(glslang-ext 0.1 REQUIRED)
endif()

add_executable(in_cpp consumer.cc)
target_link_libraries(in_cpp PRIVATE glslang-ext::library)

add_executable(in_c consumer.c)
target_link_libraries(in_c PRIVATE glslang-ext::library)

add_custom_command(
  OUTPUT blur.spv
  COMMAND glslang-ext::glslang-ext -V --quiet "${PROJECT_SOURCE_DIR}/examples/blur.comp"
          -o blur.spv --depfile blur.d
  DEPFILE blur.d
  VERBATIM)
add_custom_target(shaders ALL DEPENDS blur.spv)
