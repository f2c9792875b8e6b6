# glslang_ext_add_shaders(<name> SOURCES <file>... | MANIFEST <file>
#                         [OUTPUT_DIRECTORY <folder>] [FLAGS <flag>...] [BUILD_FLAGS <flag>...]
#                         [OUTPUTS_VARIABLE <variable>])
#
# Adds the target <name>, which compiles shaders as part of `all`. See build.md in the manual.

include_guard(GLOBAL)
# A function keeps the policies of the place that defines it, and depfiles need recent ones.
cmake_policy(PUSH)
cmake_policy(VERSION 3.25)

function(glslang_ext_add_shaders name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "MANIFEST;OUTPUT_DIRECTORY;OUTPUTS_VARIABLE"
                        "SOURCES;FLAGS;BUILD_FLAGS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "glslang_ext_add_shaders: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT DEFINED arg_SOURCES AND NOT DEFINED arg_MANIFEST)
    message(FATAL_ERROR "glslang_ext_add_shaders: give SOURCES or MANIFEST")
  elseif(DEFINED arg_SOURCES AND (DEFINED arg_MANIFEST OR DEFINED arg_BUILD_FLAGS))
    message(FATAL_ERROR "glslang_ext_add_shaders: SOURCES goes with no MANIFEST or BUILD_FLAGS")
  endif()

  set(folder "${name}")
  if(DEFINED arg_OUTPUT_DIRECTORY)
    set(folder "${arg_OUTPUT_DIRECTORY}")
  endif()
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  string(REGEX REPLACE "(.)/$" "\\1" folder "${folder}")
  set(private "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.shaders")

  if(DEFINED arg_MANIFEST)
    _glslang_ext_build_manifest()
  else()
    _glslang_ext_compile_sources()
  endif()
  add_custom_target(${name} ALL DEPENDS ${steps})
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
  # The headers' names are not known yet, and Ninja looks at an undeclared file only before it
  # starts. So each header includes one that is declared, and that changes whenever they do.
  add_custom_command(
    OUTPUT "${private}/stamp"
    BYPRODUCTS "${folder}/index.json" "${folder}/.glslang-ext/headers.h"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${private}"
    COMMAND glslang-ext::glslang-ext build "${manifest}" -o "${folder}" --stamp "${private}/stamp"
            --depfile "${private}/stamp.d" --track-headers ${arg_BUILD_FLAGS} -- ${arg_FLAGS}
    DEPENDS glslang-ext::glslang-ext "${manifest}"
    DEPFILE "${private}/stamp.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Building the shaders of ${arg_MANIFEST}"
    COMMAND_EXPAND_LISTS VERBATIM)
  set(steps "${private}/stamp" PARENT_SCOPE)
  set(outputs "${folder}/index.json" PARENT_SCOPE)
endfunction()

cmake_policy(POP)
