# The replacement for libshaderc. It lies in a folder of its own, where it cannot shadow Google's by
# accident, and finds the libraries that are loaded on demand in the folder above.

set_target_properties(glslang_ext_front_end glslang_ext_spirv glslang_ext PROPERTIES
                      POSITION_INDEPENDENT_CODE ON)

file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/Driver/shaderc/*.cpp")
add_library(glslang-ext-shaderc SHARED ${sources})
target_compile_definitions(glslang-ext-shaderc PRIVATE GLSLANG_EXT_BUILDS_SHADERC)
target_link_libraries(glslang-ext-shaderc PRIVATE glslang_ext)
link_private_runtime(glslang-ext-shaderc)
set_target_properties(glslang-ext-shaderc PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/shaderc"
                      LIBRARY_OUTPUT_DIRECTORY "${built_lib_dir}/shaderc"
                      ARCHIVE_OUTPUT_DIRECTORY "${built_lib_dir}/shaderc")

# Google's own build calls it shaderc_shared, and Debian and conda-forge call it shaderc.
if(WIN32)
  set_target_properties(glslang-ext-shaderc PROPERTIES OUTPUT_NAME shaderc_shared PREFIX "")
  set(other_names "")
elseif(APPLE)
  set_target_properties(glslang-ext-shaderc PROPERTIES OUTPUT_NAME shaderc_shared SOVERSION 1
                        INSTALL_RPATH "@loader_path;@loader_path/.." BUILD_RPATH "${built_lib_dir}")
  target_link_options(glslang-ext-shaderc PRIVATE LINKER:-dead_strip)
  set(other_names libshaderc.1.dylib libshaderc.dylib)
else()
  set_target_properties(glslang-ext-shaderc PROPERTIES OUTPUT_NAME shaderc SOVERSION 1
                        INSTALL_RPATH "$ORIGIN;$ORIGIN/.." BUILD_RPATH "$ORIGIN/..;${built_lib_dir}")
  set(other_names libshaderc_shared.so.1 libshaderc_shared.so)
endif()

# Hidden visibility alone would leave the standard library's templates exported.
if(NOT WIN32 AND NOT linker_lacks_export_list)
  set(exports "${PROJECT_BINARY_DIR}/generated/shaderc.exports")
  if(APPLE)
    file(CONFIGURE OUTPUT "${exports}" CONTENT "_shaderc_*\n")
    target_link_options(glslang-ext-shaderc PRIVATE "LINKER:-exported_symbols_list,${exports}")
  else()
    file(CONFIGURE OUTPUT "${exports}" CONTENT "{ global: shaderc_*; local: *; };\n")
    target_link_options(glslang-ext-shaderc PRIVATE "LINKER:--version-script,${exports},-z,defs")
  endif()
endif()

set(folder "${CMAKE_INSTALL_LIBDIR}/shaderc")
install(TARGETS glslang-ext-shaderc RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}/shaderc"
        LIBRARY DESTINATION "${folder}" ARCHIVE DESTINATION "${folder}")
foreach(name IN LISTS other_names)
  set(link "$<TARGET_FILE_DIR:glslang-ext-shaderc>/${name}")
  add_custom_command(TARGET glslang-ext-shaderc POST_BUILD VERBATIM COMMAND "${CMAKE_COMMAND}" -E
                     create_symlink "$<TARGET_FILE_NAME:glslang-ext-shaderc>" "${link}")
  install(FILES "${link}" DESTINATION "${folder}")
endforeach()
