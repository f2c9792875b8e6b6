# The two shared libraries that the Driver loads on demand. Each finds its own dependencies, so no
# path of the build machine is compiled into a program. `loaded_libraries` lists those whose
# packages are there.

# They lie where they will once installed, seen from the programs.
file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
cmake_path(APPEND CMAKE_RUNTIME_OUTPUT_DIRECTORY "${bin_to_lib}" OUTPUT_VARIABLE built_lib_dir)
cmake_path(NORMAL_PATH built_lib_dir)

set(loaded_libraries "")
macro(add_loaded_library name)
  list(APPEND loaded_libraries ${name})
  add_library(${name} MODULE ${ARGN})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}")
  set_target_properties(${name} PROPERTIES PREFIX lib CXX_VISIBILITY_PRESET hidden)
  if(WIN32)
    # Beside the programs, and with the runtime that the Vulkan SDK's libraries were built for.
    set_target_properties(${name} PROPERTIES
                          LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
                          MSVC_RUNTIME_LIBRARY MultiThreadedDLL)
    link_private_runtime(${name})
  else()
    set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${built_lib_dir}"
                          INSTALL_RPATH "$<IF:$<BOOL:${APPLE}>,@loader_path,$ORIGIN>/glslang-ext")
  endif()
endmacro()

look_for(spirv-tools)
if(NOT found)
  message(STATUS "No recent SPIRV-Tools: building without it and without glslang")
  return()
endif()
# It brings in SPIRV-Tools alone: validation need not wait for glslang to load.
add_loaded_library(glslang-ext-spirv-tools Bridge/spirv_tools/guards.cpp)
target_include_directories(glslang-ext-spirv-tools SYSTEM PRIVATE "${SPIRV_TOOLS_INCLUDE_DIR}")
target_link_libraries(glslang-ext-spirv-tools PRIVATE "${SPIRV_TOOLS_LIBRARY}")

look_for(glslang)
if(NOT found)
  message(STATUS "No recent glslang: building without it")
  return()
endif()
file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/Bridge/*.cpp")
add_loaded_library(glslang-ext-bridge ${sources})
target_link_libraries(glslang-ext-bridge PRIVATE glslang::glslang glslang::SPIRV
                      glslang::glslang-default-resource-limits SPIRV-Tools-opt)
