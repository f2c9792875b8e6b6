# How to recognise each package of known_good.json. Every find_NAME sets `found` in its caller.
# Several packages state no version to CMake, so theirs is read from what they install.

if(DEFINED ENV{VULKAN_SDK})
  list(APPEND CMAKE_PREFIX_PATH "$ENV{VULKAN_SDK}")
endif()

macro(find_cmake_package name)
  find_package(${name} ${minimum} CONFIG QUIET)
  set(found "${${name}_FOUND}" PARENT_SCOPE)
endmacro()

# For use in a VALIDATOR: refuses the candidate unless `pattern` captures a version in `text`
# that is at least `minimum`.
macro(accept_if_new_enough result text pattern)
  if(NOT "${${text}}" MATCHES "${pattern}" OR CMAKE_MATCH_1 VERSION_LESS minimum)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endmacro()

function(check_fast_float result folder)
  file(STRINGS "${folder}/fast_float/float_common.h" lines
       REGEX "define FASTFLOAT_VERSION_(MAJOR|MINOR)")
  string(REGEX REPLACE "[^0-9;]" "" numbers "${lines}")
  list(JOIN numbers "." version)
  accept_if_new_enough(${result} version "([0-9.]+)")
endfunction()

function(find_fast_float)
  find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h VALIDATOR check_fast_float)
  set(found "${FAST_FLOAT_INCLUDE_DIR}" PARENT_SCOPE)
endfunction()

function(find_fmt)
  find_cmake_package(fmt)
endfunction()

function(find_gtest)
  find_cmake_package(GTest)
endfunction()

function(find_libvulkan_headers)
  find_cmake_package(VulkanHeaders)
endfunction()

function(find_libvulkan_loader)
  find_cmake_package(VulkanLoader)
endfunction()

function(find_nlohmann_json)
  find_cmake_package(nlohmann_json)
endfunction()

function(check_spirv_headers result folder)
  file(STRINGS "${folder}/spirv/unified1/spirv.hpp" lines REGEX "${needs_symbol}" LIMIT_COUNT 1)
  if(NOT lines)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

function(find_spirv_headers)
  find_path(SPIRV_HEADERS_INCLUDE_DIR spirv/unified1/spirv.hpp VALIDATOR check_spirv_headers)
  set(found "${SPIRV_HEADERS_INCLUDE_DIR}" PARENT_SCOPE)
endfunction()

function(check_xxhash result folder)
  file(STRINGS "${folder}/xxhash.h" lines REGEX "define XXH_VERSION_(MAJOR|MINOR)")
  string(REGEX REPLACE "[^0-9;]" "" numbers "${lines}")
  list(JOIN numbers "." version)
  accept_if_new_enough(${result} version "([0-9.]+)")
endfunction()

function(find_xxhash)
  find_path(XXHASH_INCLUDE_DIR xxhash.h VALIDATOR check_xxhash)
  set(found "${XXHASH_INCLUDE_DIR}" PARENT_SCOPE)
endfunction()

function(check_spirv_tools result library)
  file(STRINGS "${library}" banner REGEX "SPIRV-Tools v?[0-9]" LIMIT_COUNT 1)
  accept_if_new_enough(${result} banner "SPIRV-Tools v?([0-9.]+)")
endfunction()

function(find_spirv_tools)
  set(names SPIRV-Tools-shared)
  if(WIN32)
    # The static one, so that no other DLL is needed. MinGW cannot link what MSVC has built.
    set(names SPIRV-Tools)
    if(MINGW)
      set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
    endif()
  endif()
  find_library(SPIRV_TOOLS_LIBRARY ${names} VALIDATOR check_spirv_tools)
  if(SPIRV_TOOLS_LIBRARY)
    cmake_path(GET SPIRV_TOOLS_LIBRARY PARENT_PATH folder)
    find_path(SPIRV_TOOLS_INCLUDE_DIR spirv-tools/libspirv.h
              PATHS "${folder}/../include" "${folder}/../../include" NO_DEFAULT_PATH)
  endif()
  set(found "${SPIRV_TOOLS_INCLUDE_DIR}" PARENT_SCOPE)
endfunction()

function(check_glslang result program)
  execute_process(COMMAND "${program}" --version OUTPUT_VARIABLE banner ERROR_QUIET)
  accept_if_new_enough(${result} banner "Glslang Version: [0-9]+:([0-9.]+)")
endfunction()

function(find_glslang)
  find_program(GLSLANG_EXECUTABLE NAMES glslang glslangValidator VALIDATOR check_glslang)
  set(found FALSE PARENT_SCOPE)
  if(GLSLANG_EXECUTABLE OR CMAKE_CROSSCOMPILING)
    find_cmake_package(glslang)
  endif()
endfunction()

function(check_shaderc result program)
  execute_process(COMMAND "${program}" --version OUTPUT_VARIABLE banner ERROR_QUIET)
  accept_if_new_enough(${result} banner "shaderc v?([0-9.]+)")
endfunction()

function(find_shaderc)
  find_program(GLSLC_EXECUTABLE glslc VALIDATOR check_shaderc)
  set(found "${GLSLC_EXECUTABLE}" PARENT_SCOPE)
endfunction()

function(check_lavapipe result manifest)
  file(READ "${manifest}" json)
  string(JSON library ERROR_VARIABLE absent GET "${json}" ICD library_path)
  cmake_path(GET manifest PARENT_PATH folder)
  # The manifest names its driver by an absolute path, a relative one, or a bare file name.
  cmake_path(GET library FILENAME name)
  cmake_path(ABSOLUTE_PATH library BASE_DIRECTORY "${folder}")
  cmake_path(GET library PARENT_PATH library_folder)
  find_library(driver "${name}" HINTS "${library_folder}" NO_CACHE)
  set(banner "")
  if(driver)
    file(STRINGS "${driver}" banner REGEX "Mesa [0-9]+\\.[0-9]+\\.[0-9]" LIMIT_COUNT 1)
  endif()
  accept_if_new_enough(${result} banner "Mesa ([0-9.]+)")
endfunction()

function(find_mesa_lavapipe)
  find_file(LAVAPIPE_ICD NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json
            PATH_SUFFIXES share/vulkan/icd.d VALIDATOR check_lavapipe)
  set(found "${LAVAPIPE_ICD}" PARENT_SCOPE)
endfunction()

function(check_validation_layer result manifest)
  file(READ "${manifest}" json)
  string(JSON version ERROR_VARIABLE unreadable GET "${json}" layer api_version)
  accept_if_new_enough(${result} version "^([0-9.]+)$")
endfunction()

# conda-forge has none that is new enough. The hint is where .ci/get-validation-layer puts one.
function(find_vulkan_validation_layers)
  find_file(VALIDATION_LAYER_MANIFEST VkLayer_khronos_validation.json
            HINTS "${GLSLANG_EXT_DEPS_DIR}/validation-layer"
            PATH_SUFFIXES share/vulkan/explicit_layer.d VALIDATOR check_validation_layer)
  set(found "${VALIDATION_LAYER_MANIFEST}" PARENT_SCOPE)
endfunction()
