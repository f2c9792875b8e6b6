# What every test may know of the build.

# Wine starts the programs that a test starts; qemu-user must be named each time.
set(emulator "")
if(NOT WIN32)
  list(TRANSFORM CMAKE_CROSSCOMPILING_EMULATOR REPLACE "(.+)" "\"\\1\"," OUTPUT_VARIABLE emulator)
  list(JOIN emulator "" emulator)
endif()

add_library(glslang_ext_test_environment INTERFACE)
target_link_libraries(glslang_ext_test_environment INTERFACE glslang_ext)
target_compile_definitions(glslang_ext_test_environment INTERFACE
  GLSLANG_EXT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  GLSLANG_EXT_BINARY_DIR="${PROJECT_BINARY_DIR}"
  GLSLANG_EXT_EXECUTABLE="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/glslang-ext${CMAKE_EXECUTABLE_SUFFIX}"
  GLSLANG_EXT_EMULATOR=${emulator}
  GLSLANG_EXT_HAS_GLSLANG=$<TARGET_EXISTS:glslang-ext-bridge>)
