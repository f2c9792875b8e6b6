# The two shared libraries that the Driver loads on demand. Each finds its own dependencies, so no
# path of the build machine is compiled into a program.

# They lie where they will once installed, seen from the programs.
file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
cmake_path(APPEND CMAKE_RUNTIME_OUTPUT_DIRECTORY "${bin_to_lib}" OUTPUT_VARIABLE built_lib_dir)
cmake_path(NORMAL_PATH built_lib_dir)

function(add_loaded_library name)
  add_library(${name} MODULE ${ARGN})
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${built_lib_dir}"
                        CXX_VISIBILITY_PRESET hidden INSTALL_RPATH "$ORIGIN/glslang-ext")
endfunction()

file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/Bridge/*.cpp")
add_loaded_library(glslang-ext-bridge ${sources})
target_include_directories(glslang-ext-bridge PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(glslang-ext-bridge PRIVATE glslang::glslang glslang::SPIRV
                      glslang::glslang-default-resource-limits SPIRV-Tools-opt)

# It brings in SPIRV-Tools alone: validation need not wait for glslang to load.
add_loaded_library(glslang-ext-spirv-tools Bridge/spirv_tools/guards.cpp)
target_include_directories(glslang-ext-spirv-tools SYSTEM PRIVATE "${SPIRV_TOOLS_INCLUDE_DIR}")
target_link_libraries(glslang-ext-spirv-tools PRIVATE "${SPIRV_TOOLS_LIBRARY}")
