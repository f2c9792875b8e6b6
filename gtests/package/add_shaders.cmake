# Builds a small project with glslang_ext_add_shaders() from the installed package, under Make and
# Ninja, and sees what an edit rebuilds. BINARY_DIR and LIBDIR describe the build under test.
cmake_minimum_required(VERSION 3.25)

include("${CMAKE_CURRENT_LIST_DIR}/scratch.cmake")

function(expect_rebuilt)
  run("${CMAKE_COMMAND}" --build "${project}/build")
  string(REGEX MATCHALL "(Compiling shader|built) [^ \n]+\\.[^ \n]+|Building the shaders" rebuilt
         "${output}")
  list(TRANSFORM rebuilt REPLACE "^(Compiling shader|built) " "")
  list(TRANSFORM rebuilt REPLACE "Building the shaders" "MANIFEST")
  list(SORT rebuilt)
  if(NOT "${rebuilt}" STREQUAL "${ARGN}")
    message(FATAL_ERROR "${generator} rebuilt `${rebuilt}`, and not `${ARGN}`:\n${output}")
  endif()
endfunction()

function(edit name text)
  # File times advance in steps.
  run("${CMAKE_COMMAND}" -E sleep 0.05)
  file(WRITE "${project}/${name}" "${text}\n")
endfunction()

function(write_shader name header)
  file(WRITE "${project}/${name}"
       "#version 450\n#include \"${header}\"\nvoid main() { gl_Position = vec4(kValue); }\n")
endfunction()

function(check generator)
  set(project "${work}/with ${generator}")
  file(WRITE "${project}/CMakeLists.txt" [[
    cmake_minimum_required(VERSION 3.25)
    project(game LANGUAGES NONE)
    find_package(glslang-ext REQUIRED)
    add_subdirectory(art)]])
  file(WRITE "${project}/art/CMakeLists.txt" [[
    glslang_ext_add_shaders(single SOURCES a.vert more/b.vert c.vert FLAGS -Iinclude -g
                            OUTPUTS_VARIABLE modules)
    add_custom_command(OUTPUT pack COMMAND "${CMAKE_COMMAND}" -E cat ${modules} > pack
                       DEPENDS single ${modules})
    add_custom_target(packed ALL DEPENDS pack)
    glslang_ext_add_shaders(permuted MANIFEST more/m.json FLAGS -Iinclude BUILD_FLAGS --header)]])
  file(WRITE "${project}/art/more/m.json" [[{"version": 1, "shaders": [{"source": "../c.vert"},
    {"source": "b.vert", "permutations": {"N": [1, 2]}}]}]])
  write_shader(art/a.vert outer.glsl)
  write_shader(art/more/b.vert inner.glsl)
  write_shader(art/c.vert other.glsl)
  edit(art/outer.glsl "#include <inner.glsl>")
  edit(art/include/inner.glsl "const float kValue = 1.0;")
  edit(art/other.glsl "const float kValue = 2.0;")

  run("${CMAKE_COMMAND}" -G "${generator}" -S "${project}" -B "${project}/build"
      "-Dglslang-ext_DIR=${work}/prefix/${LIBDIR}/cmake/glslang-ext")
  expect_rebuilt(MANIFEST a.vert b.vert.N-1.spv b.vert.N-2.spv c.vert c.vert.spv more/b.vert)
  expect_rebuilt()
  edit(art/include/inner.glsl "const float kValue = 3.0;")
  expect_rebuilt(MANIFEST a.vert b.vert.N-1.spv b.vert.N-2.spv more/b.vert)
  edit(art/outer.glsl "const float kValue = 4.0;")
  expect_rebuilt(a.vert)
  expect_rebuilt()

  if(NOT EXISTS "${project}/build/art/permuted/c.vert.spv.h")
    message(FATAL_ERROR "BUILD_FLAGS did not reach the build.")
  endif()
  file(STRINGS "${project}/build/art/pack" leaks REGEX "${work}")
  if(leaks)
    message(FATAL_ERROR "A module records where the project lies: ${leaks}")
  endif()
endfunction()

# A program that includes a generated header must see a change after one build.
function(check_header generator)
  set(project "${work}/header with ${generator}")
  file(WRITE "${project}/CMakeLists.txt" [[
    cmake_minimum_required(VERSION 3.25)
    project(game LANGUAGES C)
    find_package(glslang-ext REQUIRED)
    glslang_ext_add_shaders(shaders MANIFEST m.json BUILD_FLAGS --header)
    add_executable(game main.c)
    target_include_directories(game PRIVATE "${PROJECT_BINARY_DIR}/shaders")
    add_dependencies(game shaders)]])
  file(WRITE "${project}/m.json" [[{"version": 1, "shaders": [{"source": "sub/a.vert"}]}]])
  file(WRITE "${project}/main.c" [[
    #include <stdio.h>
    #include "sub/a.vert.spv.h"
    int main(void) { printf("%d", (int)sizeof(a_vert_Push)); }]])
  run("${CMAKE_COMMAND}" -G "${generator}" -S "${project}" -B "${project}/build"
      "-Dglslang-ext_DIR=${work}/prefix/${LIBDIR}/cmake/glslang-ext")
  set(members "")
  foreach(size 4 8 12)
    string(APPEND members "float at${size};")
    edit(sub/a.vert "#version 450\nlayout(push_constant) uniform Push { ${members} };
                     void main() { gl_PointSize = at4; }")
    run("${CMAKE_COMMAND}" --build "${project}/build")
    run("${project}/build/game")
    if(NOT output EQUAL size)
      message(FATAL_ERROR "Under ${generator}, the struct has ${output} bytes and not ${size}.")
    endif()
  endforeach()
  expect_rebuilt()
endfunction()

# A program with the project header and an embedded pack. `method` is empty for the usual one.
function(check_pack generator language method)
  set(project "${work}/pack é ${language} ${method} with ${generator}")
  file(WRITE "${project}/CMakeLists.txt" "
    cmake_minimum_required(VERSION 3.25)
    project(game LANGUAGES ${language})
    find_package(glslang-ext REQUIRED)
    add_compile_options(-Wall -Wextra -Wpedantic -Werror)
    add_executable(game main.c)
    set_source_files_properties(main.c PROPERTIES LANGUAGE ${language})
    add_subdirectory(art)")
  file(WRITE "${project}/art/CMakeLists.txt" [[
    glslang_ext_add_shaders(shaders MANIFEST m.json PROJECT_HEADER gen/art.h PACK art.pack
                            EMBED_IN game)]])
  file(WRITE "${project}/art/m.json"
       [[{"version": 1, "shaders": [{"source": "a.vert", "permutations": {"N": [1, 2]}}]}]])
  file(WRITE "${project}/main.c" [[
    #include <stdio.h>
    #include "art.h"
    #include "art_pack.h"
    #include "glslang-ext/api/pack.h"
    int main(void) {
      const char* macro = "N=2";
      size_t size = 0, count = 0;
      const void* pack = art_pack(&size);
      const uint32_t* words = GlslangExtPackFind(pack, size, "a.vert", &macro, 1, &count);
      printf("%d ", (int)sizeof(art_Push));
      for (size_t i = 0; i < 4 * count; ++i) printf("%02x", ((const unsigned char*)words)[i]);
    }]])
  if(method)
    set(method "-DGLSLANG_EXT_EMBED_METHOD=${method}")
  endif()
  run("${CMAKE_COMMAND}" -G "${generator}" -S "${project}" -B "${project}/build" ${method}
      "-Dglslang-ext_DIR=${work}/prefix/${LIBDIR}/cmake/glslang-ext")

  # Builds once. `steps` are those that must run, and no others.
  function(expect_game steps size)
    run("${CMAKE_COMMAND}" --build "${project}/build" -j2)
    string(REGEX MATCHALL "Building the shaders|Embedding|main\\.c\\.o|Linking" ran "${output}")
    list(SORT ran)
    if(NOT "${ran}" STREQUAL "${steps}")
      message(FATAL_ERROR "${generator} ran `${ran}`, and not `${steps}`:\n${output}")
    endif()
    run("${project}/build/game")
    file(READ "${project}/build/art/shaders/a.vert.N-2.spv" module HEX)
    if(NOT output STREQUAL "${size} ${module}")
      message(FATAL_ERROR "Under ${generator}, the program has an old header or pack: ${output}")
    endif()
  endfunction()

  set(start "#version 450\nlayout(push_constant) uniform Push { float a;")
  edit(art/a.vert "${start} }; void main() { gl_PointSize = a * N; }")
  expect_game("Building the shaders;Embedding;Linking;main.c.o" 4)
  expect_game("" 4)
  edit(art/a.vert "${start} }; void main() { gl_PointSize = a + N; }")
  expect_game("Building the shaders;Embedding;Linking" 4)
  if(method)
    return()
  endif()
  edit(art/a.vert "${start} }; void main() { gl_PointSize = a + N; }  // A comment.")
  expect_game("Building the shaders" 4)
  edit(art/a.vert "${start} float b; }; void main() { gl_PointSize = a + N; }")
  expect_game("Building the shaders;Embedding;Linking;main.c.o" 8)
  file(REMOVE "${project}/build/art/art.pack")
  expect_game("Building the shaders;Embedding;Linking" 8)
  file(REMOVE "${project}/build/art/gen/art.h")
  expect_game("Building the shaders;Linking;main.c.o" 8)
  expect_game("" 8)
endfunction()

run("${CMAKE_COMMAND}" --install "${BINARY_DIR}" --prefix "${work}/prefix")
check("Unix Makefiles")
check_header("Unix Makefiles")
check_pack("Unix Makefiles" C "")
check_pack("Unix Makefiles" C array)
find_program(ninja ninja)
if(ninja OR DEFINED ENV{CI})
  check(Ninja)
  check_header(Ninja)
  check_pack(Ninja CXX "")
endif()
file(REMOVE_RECURSE "${work}")
