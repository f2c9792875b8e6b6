# benchmark/*.cpp make one program.

list_sources(benchmark_sources benchmark)
add_executable(glslang-ext-benchmark ${benchmark_sources} gtests/language_server/client.cpp
               gtests/support/process.cpp gtests/support/posix/running_program.cpp)
target_link_libraries(glslang-ext-benchmark PRIVATE glslang_ext_test_environment
                      glslang_ext_commands)
target_compile_definitions(glslang-ext-benchmark PRIVATE
                           GLSLANG_EXT_REFERENCE_GLSLC="${GLSLC_EXECUTABLE}")
add_dependencies(glslang-ext-benchmark glslang-ext)
# What it times is in the library and in other processes.
target_compile_options(glslang-ext-benchmark PRIVATE -O0)

string(JOIN " " toolchain ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}
       ${CMAKE_SYSTEM_PROCESSOR} ${all_cxx_flags})
set_source_files_properties(benchmark/instructions.cpp PROPERTIES
                            COMPILE_DEFINITIONS GLSLANG_EXT_TOOLCHAIN="${toolchain}")
