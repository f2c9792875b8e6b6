# glslang_ext_add_shaders(<name> SOURCES <file>... | MANIFEST <file>
#                         [OUTPUT_DIRECTORY <folder>] [FLAGS <flag>...] [BUILD_FLAGS <flag>...]
#                         [OUTPUTS_VARIABLE <variable>]
#                         [PROJECT_HEADER <file>] [PACK <file>] [EMBED_IN <target>])
#
# Adds the target <name>, which compiles shaders as part of `all`. See build-systems.md in the manual.

include_guard(GLOBAL)
# A function keeps the policies of the place that defines it, and depfiles need recent ones.
cmake_policy(PUSH)
cmake_policy(VERSION 3.25)

function(glslang_ext_add_shaders name)
  cmake_parse_arguments(PARSE_ARGV 1 arg ""
                        "MANIFEST;OUTPUT_DIRECTORY;OUTPUTS_VARIABLE;PROJECT_HEADER;PACK;EMBED_IN"
                        "SOURCES;FLAGS;BUILD_FLAGS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "glslang_ext_add_shaders: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT DEFINED arg_SOURCES AND NOT DEFINED arg_MANIFEST)
    message(FATAL_ERROR "glslang_ext_add_shaders: give SOURCES or MANIFEST")
  elseif(DEFINED arg_SOURCES AND (DEFINED arg_MANIFEST OR DEFINED arg_BUILD_FLAGS))
    message(FATAL_ERROR "glslang_ext_add_shaders: SOURCES goes with no MANIFEST or BUILD_FLAGS")
  elseif(DEFINED arg_SOURCES AND NOT "${arg_PROJECT_HEADER}${arg_PACK}${arg_EMBED_IN}" STREQUAL "")
    message(FATAL_ERROR "glslang_ext_add_shaders: PROJECT_HEADER, PACK and EMBED_IN need MANIFEST, "
                        "which may also be a folder of shaders")
  elseif(DEFINED arg_EMBED_IN AND NOT TARGET "${arg_EMBED_IN}")
    message(FATAL_ERROR "glslang_ext_add_shaders: there is no target ${arg_EMBED_IN} yet")
  endif()

  set(folder "${name}")
  if(DEFINED arg_OUTPUT_DIRECTORY)
    set(folder "${arg_OUTPUT_DIRECTORY}")
  endif()
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  string(REGEX REPLACE "(.)/$" "\\1" folder "${folder}")
  set(private "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.shaders")
  if(DEFINED arg_EMBED_IN AND NOT DEFINED arg_PACK)
    set(arg_PACK "${folder}/${name}.pack")
  endif()
  foreach(file arg_PROJECT_HEADER arg_PACK)
    if(DEFINED ${file})
      cmake_path(ABSOLUTE_PATH ${file} BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
    endif()
  endforeach()

  if(DEFINED arg_MANIFEST)
    _glslang_ext_build_manifest()
  else()
    _glslang_ext_compile_sources()
  endif()
  add_custom_target(${name} ALL DEPENDS ${steps})
  if(DEFINED arg_EMBED_IN)
    _glslang_ext_embed_pack()
  endif()
  if(DEFINED arg_OUTPUTS_VARIABLE)
    set(${arg_OUTPUTS_VARIABLE} "${outputs}" PARENT_SCOPE)
  endif()
endfunction()

# The two below read the caller's variables, and set its `steps` and `outputs`. Their commands run
# in the source folder and name shaders from there, so no module records where the checkout lies.

function(_glslang_ext_compile_sources)
  set(modules "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE OUTPUT_VARIABLE absolute)
    cmake_path(RELATIVE_PATH absolute OUTPUT_VARIABLE relative)
    string(REGEX REPLACE "^(\\.\\./)+" "" stem "${relative}")
    cmake_path(IS_PREFIX CMAKE_CURRENT_SOURCE_DIR "${absolute}" is_inside)
    if(IS_ABSOLUTE "${source}" AND NOT is_inside)
      cmake_path(GET source FILENAME stem)
    endif()
    set(module "${folder}/${stem}.spv")
    if(module IN_LIST modules)
      message(FATAL_ERROR "glslang_ext_add_shaders: two sources would be compiled to ${module}")
    endif()
    list(APPEND modules "${module}")
    set(depfile "${private}/${stem}.d")
    cmake_path(GET module PARENT_PATH module_folder)
    cmake_path(GET depfile PARENT_PATH depfile_folder)
    add_custom_command(
      OUTPUT "${module}"
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${module_folder}" "${depfile_folder}"
      COMMAND glslang-ext::glslang-ext -V --quiet --absolute-path ${arg_FLAGS} "${relative}"
              -o "${module}" --depfile "${depfile}"
      DEPENDS glslang-ext::glslang-ext "${absolute}"
      DEPFILE "${depfile}"
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
      COMMENT "Compiling shader ${relative}"
      COMMAND_EXPAND_LISTS VERBATIM)
  endforeach()
  set(steps "${modules}" PARENT_SCOPE)
  set(outputs "${modules}" PARENT_SCOPE)
endfunction()

function(_glslang_ext_build_manifest)
  cmake_path(ABSOLUTE_PATH arg_MANIFEST NORMALIZE OUTPUT_VARIABLE manifest)
  set(files ${arg_PROJECT_HEADER} ${arg_PACK})
  set(flags ${arg_BUILD_FLAGS})
  if(DEFINED arg_PROJECT_HEADER)
    list(APPEND flags --project-header "${arg_PROJECT_HEADER}")
  endif()
  if(DEFINED arg_PACK)
    list(APPEND flags --pack "${arg_PACK}")
  endif()
  # Make knows nothing of byproducts, so it would not notice that one is gone.
  set(depfile "${private}/stamp.d")
  set(join_depfiles "")
  if(files AND CMAKE_GENERATOR MATCHES "Make")
    set(rule "${private}/stamp" ${files})
    list(TRANSFORM rule REPLACE "([ #])" "\\\\\\1")
    list(TRANSFORM rule REPLACE "\\$" "$$")
    list(TRANSFORM rule APPEND ":" AT 0)
    list(JOIN rule " " rule)
    file(WRITE "${private}/files.d" "${rule}\n")
    set(depfile "${private}/joined.d")
    set(join_depfiles COMMAND "${CMAKE_COMMAND}" -E cat "${private}/stamp.d" "${private}/files.d"
                      > "${depfile}")
  endif()
  # The headers' names are not known yet, and Ninja looks at an undeclared file only before it
  # starts. So each header includes one that is declared, and that changes whenever they do.
  add_custom_command(
    OUTPUT "${private}/stamp"
    BYPRODUCTS "${folder}/index.json" "${folder}/.glslang-ext/headers.h" ${files}
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${private}"
    COMMAND glslang-ext::glslang-ext build "${manifest}" -o "${folder}" --stamp "${private}/stamp"
            --depfile "${private}/stamp.d" --track-headers ${flags} -- ${arg_FLAGS}
    ${join_depfiles}
    DEPENDS glslang-ext::glslang-ext "${manifest}"
    DEPFILE "${depfile}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Building the shaders of ${arg_MANIFEST}"
    COMMAND_EXPAND_LISTS VERBATIM)
  set(steps "${private}/stamp" PARENT_SCOPE)
  set(outputs "${folder}/index.json" PARENT_SCOPE)
endfunction()

# Reads the caller's variables too.
function(_glslang_ext_embed_pack)
  set(language CXX)
  set(suffix cpp)
  if(NOT CMAKE_CXX_COMPILER_LOADED)
    set(language C)
    set(suffix c)
  endif()
  get_target_property(type ${arg_EMBED_IN} TYPE)
  if(DEFINED GLSLANG_EXT_EMBED_METHOD)
    set(method "${GLSLANG_EXT_EMBED_METHOD}")
  elseif(CMAKE_${language}_COMPILER_ID MATCHES "GNU|Clang|IntelLLVM" AND NOT EMSCRIPTEN)
    set(method incbin)
  elseif(WIN32 AND type MATCHES "EXECUTABLE|SHARED|MODULE")
    set(method resource)
  else()
    set(method array)
  endif()
  if(NOT method MATCHES "^(incbin|resource|array)$")
    message(FATAL_ERROR "GLSLANG_EXT_EMBED_METHOD must be incbin, resource or array")
  endif()

  cmake_path(GET arg_PACK STEM LAST_ONLY stem)
  string(MAKE_C_IDENTIFIER "${stem}_pack" function)
  set(embedded "${private}/embedded")
  file(CONFIGURE OUTPUT "${embedded}/${function}.h" @ONLY CONTENT [[
/* Written by glslang_ext_add_shaders(). */
#pragma once

#include <stddef.h>

/* The embedded pack and its size in bytes, for GlslangExtPackFind. */
#ifdef __cplusplus
extern "C"
#endif
const void* @function@(size_t* size);
]])
  set(source "${embedded}/${function}.${suffix}")
  set(sources "${source}")
  if(method STREQUAL "resource")
    list(APPEND sources "${source}.rc")
  endif()
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedPack.cmake")
  add_custom_command(
    OUTPUT ${sources}
    COMMAND "${CMAKE_COMMAND}" "-DPACK=${arg_PACK}" "-DSOURCE=${source}" "-DNAME=${function}"
            "-DMETHOD=${method}" -P "${script}"
    DEPENDS "${arg_PACK}" "${script}"
    COMMENT "Embedding the pack of ${arg_MANIFEST}"
    VERBATIM)
  # A target of its own, so that Make looks at the pack only once that is written.
  add_custom_target(${name}-embedded DEPENDS ${sources})
  add_dependencies(${name}-embedded ${name})
  add_dependencies(${arg_EMBED_IN} ${name}-embedded)
  target_sources(${arg_EMBED_IN} PRIVATE ${sources})
  set_source_files_properties(${sources} TARGET_DIRECTORY ${arg_EMBED_IN} PROPERTIES GENERATED ON
                              SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)

  set(folders "${embedded}" "$<TARGET_PROPERTY:glslang-ext::pack,INTERFACE_INCLUDE_DIRECTORIES>")
  if(DEFINED arg_PROJECT_HEADER)
    cmake_path(GET arg_PROJECT_HEADER PARENT_PATH header_folder)
    list(APPEND folders "${header_folder}")
  endif()
  target_include_directories(${arg_EMBED_IN} PUBLIC "$<BUILD_INTERFACE:${folders}>")
endfunction()

cmake_policy(POP)
