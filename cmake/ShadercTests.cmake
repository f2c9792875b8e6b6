# One client of libshaderc, run on our library and, where it is there, on Google's.

add_executable(shaderc_client gtests/shaderc/client.cpp)
target_link_libraries(shaderc_client PRIVATE glslang_ext_base glslang-ext-shaderc Threads::Threads)
set_target_properties(shaderc_client PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/gtests")
if(NOT MSVC)
  target_compile_options(shaderc_client PRIVATE -O0)
endif()
if(WIN32)
  # Where the loader finds the DLL. MSVC's programs have a stack of 1 MiB by default.
  set_target_properties(shaderc_client PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/shaderc")
  link_private_runtime(shaderc_client)
  target_link_options(shaderc_client PRIVATE $<$<BOOL:${MINGW}>:LINKER:--stack,1048576>)
endif()

set(mode ours-without-tools)
if(TARGET glslang-ext-bridge)
  set(mode ours)
endif()
if(NOT is_native_linux)
  add_test(NAME shaderc_test COMMAND shaderc_client ${mode})
  return()
endif()
add_test(NAME shaderc_test
         COMMAND sh -c "ulimit -s 1024 && exec \"$0\" ${mode}" $<TARGET_FILE:shaderc_client>)

cmake_path(GET GLSLC_EXECUTABLE PARENT_PATH folder)
find_library(SHADERC_LIBRARY NAMES libshaderc_shared.so libshaderc.so NAMES_PER_DIR
             HINTS "${folder}/../lib")
if(NOT SHADERC_LIBRARY)
  message(STATUS "No shared libshaderc of Google's: ours is not compared with it")
  return()
endif()
target_compile_definitions(glslang-ext-benchmark PRIVATE
                           GLSLANG_EXT_REFERENCE_SHADERC="${SHADERC_LIBRARY}"
                           GLSLANG_EXT_SHADERC="$<TARGET_FILE:glslang-ext-shaderc>")
add_dependencies(glslang-ext-benchmark glslang-ext-shaderc)
# The client's own runtime is private, since Google's library may need a newer one.
link_private_runtime(shaderc_client)
add_test(NAME shaderc_reference_test COMMAND shaderc_client google)
set_tests_properties(shaderc_reference_test PROPERTIES ENVIRONMENT "LD_PRELOAD=${SHADERC_LIBRARY}")
add_test(NAME shaderc_exports_test COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}"
         "-DOURS=$<TARGET_FILE:glslang-ext-shaderc>" "-DGOOGLES=${SHADERC_LIBRARY}"
         -P "${PROJECT_SOURCE_DIR}/gtests/shaderc/exports.cmake")
