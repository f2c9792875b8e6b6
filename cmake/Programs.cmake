# The command-line programs. docs/building.md says why they are linked as they are.

list_sources(sources StandAlone)
list(FILTER sources EXCLUDE REGEX "/(main|dispatch)\\.cpp$")
add_library(glslang_ext_commands STATIC ${sources})
target_link_libraries(glslang_ext_commands PUBLIC glslang_ext)

# Linked last, so that the subcommands' code comes after a compile's, which then lies on few pages.
add_library(glslang_ext_dispatch STATIC StandAlone/dispatch.cpp)
target_link_libraries(glslang_ext_dispatch PRIVATE glslang_ext_commands)

set(programs "")
macro(add_program name main)
  list(APPEND programs ${name})
  add_executable(${name} ${main})
  add_executable(glslang-ext::${name} ALIAS ${name})
  target_link_libraries(${name} PRIVATE glslang_ext_commands glslang_ext glslang_ext_spirv
                        glslang_ext_front_end glslang_ext_dispatch)
  link_entry(${name})
  link_private_runtime(${name})
endmacro()

set(links_statically FALSE)
if(GLSLANG_EXT_STATIC_PROGRAM AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT is_sanitized)
  include(CheckLinkerFlag)
  check_linker_flag(CXX -static GLSLANG_EXT_HAS_STATIC_LIBC)
  set(links_statically ${GLSLANG_EXT_HAS_STATIC_LIBC})
endif()

if(links_statically)
  add_program(glslang-ext StandAlone/static/main.cpp)
  target_link_options(glslang-ext PRIVATE -static)
  add_program(glslang-ext-dynamic StandAlone/main.cpp)
  add_dependencies(glslang-ext glslang-ext-dynamic)
else()
  add_program(glslang-ext StandAlone/main.cpp)
endif()
add_program(glslc-ext StandAlone/glslc/main.cpp)
