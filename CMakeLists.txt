cmake_minimum_required(VERSION 3.25)
project(glslang-ext VERSION 0.1.0 LANGUAGES CXX)

option(GLSLANG_EXT_TESTS "Build the tests and benchmarks" OFF)
option(GLSLANG_EXT_STATIC_PROGRAM "Link glslang-ext with a static C library, if there is one" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include(GNUInstallDirs)
include(cmake/Packages.cmake)
include(cmake/Finders.cmake)

# glslang, SPIRV-Tools and the tests that need them or a Vulkan driver are a given only there.
set(is_native_linux FALSE)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
  set(is_native_linux TRUE)
endif()

set(packages fast_float fmt nlohmann_json spirv-headers xxhash)
if(is_native_linux)
  list(APPEND packages glslang spirv-tools)
  if(GLSLANG_EXT_TESTS)
    list(APPEND packages gtest libvulkan-headers libvulkan-loader mesa-lavapipe shaderc)
  endif()
endif()
require_packages(${packages})
find_package(Threads REQUIRED)
include(cmake/Compiler.cmake)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}" all_cxx_flags)
string(REGEX MATCH "-fsanitize" is_sanitized "${all_cxx_flags}")

add_library(glslang_ext_base INTERFACE)
target_include_directories(glslang_ext_base INTERFACE "${PROJECT_SOURCE_DIR}")
target_include_directories(glslang_ext_base SYSTEM INTERFACE "${SPIRV_HEADERS_INCLUDE_DIR}"
                           "${FAST_FLOAT_INCLUDE_DIR}")
target_compile_definitions(glslang_ext_base INTERFACE FMT_USE_LOCALE=0
                           GLSLANG_EXT_SLOW_CHECKS=$<BOOL:${is_sanitized}>)
target_link_libraries(glslang_ext_base INTERFACE fmt::fmt-header-only)

# glslang and SPIRV-Tools are not linked: the Driver loads them when a command first needs them.
include(cmake/Bridge.cmake)

if(WIN32)
  set(system_family windows)
  set(other_systems "posix|linux|macos")
elseif(APPLE)
  set(system_family posix)
  set(other_systems "windows|linux")
else()
  set(system_family posix)
  set(other_systems "windows|macos")
endif()
set(left_out_sources "/(platform|support)/(${other_systems})/[^/]*$|/platform/[a-z]+/entry\\.cpp$")
if(TARGET glslang-ext-spirv-tools)
  string(APPEND left_out_sources "|/absent_spirv_tools\\.cpp$")
else()
  string(APPEND left_out_sources "|/(loaded_spirv_tools|spirv_tools_library)\\.cpp$")
endif()

function(list_sources out folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "${left_out_sources}")
  set(${out} "${sources}" PARENT_SCOPE)
endfunction()

# A library of every source in `folder`, which may use the libraries named after it.
function(add_layer name folder)
  list_sources(sources ${folder})
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

add_layer(glslang_ext_front_end glslang-ext glslang_ext_base)
add_layer(glslang_ext_spirv SPIRV glslang_ext_front_end)
include(cmake/Grammar.cmake)
generate_spirv_grammar("${PROJECT_BINARY_DIR}/generated")
set_source_files_properties(SPIRV/ir/grammar.cpp PROPERTIES
                            INCLUDE_DIRECTORIES "${PROJECT_BINARY_DIR}/generated")
add_layer(glslang_ext Driver glslang_ext_spirv nlohmann_json::nlohmann_json Threads::Threads
          ${CMAKE_DL_LIBS})
target_include_directories(glslang_ext SYSTEM PRIVATE "${XXHASH_INCLUDE_DIR}")
target_compile_definitions(glslang_ext PUBLIC GLSLANG_EXT_VERSION="${PROJECT_VERSION}"
                           PRIVATE GLSLANG_EXT_HAS_GLSLANG=$<TARGET_EXISTS:glslang-ext-bridge>)
if(loaded_libraries)
  add_dependencies(glslang_ext ${loaded_libraries})
  target_include_directories(glslang_ext SYSTEM PRIVATE "${SPIRV_TOOLS_INCLUDE_DIR}")
endif()
set_source_files_properties(Driver/platform/posix/shared_library.cpp PROPERTIES
                            COMPILE_DEFINITIONS GLSLANG_EXT_BIN_TO_LIB="${bin_to_lib}")
add_library(glslang_ext_entry OBJECT Driver/platform/${system_family}/entry.cpp)
target_link_libraries(glslang_ext_entry PRIVATE glslang_ext_base)

include(cmake/Programs.cmake)
include(cmake/AddShaders.cmake)
include(cmake/Install.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Examples.cmake)
endif()
if(GLSLANG_EXT_TESTS)
  enable_testing()
  include(cmake/TestEnvironment.cmake)
  if(is_native_linux)
    include(cmake/Tests.cmake)
    include(cmake/Benchmark.cmake)
  else()
    include(cmake/PortableTests.cmake)
  endif()
endif()
