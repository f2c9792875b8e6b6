# The public library, what `cmake --install` installs, and CPack's archive of that.

# The headers of glslang-ext/api, and three that forward to them.
file(GLOB public_headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/glslang-ext/api/*.h")
list(APPEND public_headers glslang-ext/base/result.h glslang-ext/base/target.h
     glslang-ext/preprocessor/include.h)
foreach(header IN LISTS public_headers)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES "${header}" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/${folder}")
  # A project that builds us as its subproject sees no more than one that finds us installed.
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include/${folder}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${header}" "${PROJECT_BINARY_DIR}/include/${header}"
       SYMBOLIC COPY_ON_ERROR)
endforeach()

add_library(glslang_ext_library STATIC $<TARGET_OBJECTS:glslang_ext>
            $<TARGET_OBJECTS:glslang_ext_spirv> $<TARGET_OBJECTS:glslang_ext_front_end>)
add_library(glslang-ext::library ALIAS glslang_ext_library)
add_dependencies(glslang_ext_library glslang_ext)
set_target_properties(glslang_ext_library PROPERTIES OUTPUT_NAME glslang-ext EXPORT_NAME library
                      ARCHIVE_OUTPUT_DIRECTORY "${built_lib_dir}" LINKER_LANGUAGE CXX)
target_compile_features(glslang_ext_library INTERFACE cxx_std_20)
target_include_directories(glslang_ext_library INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
if(NOT MSVC)
  target_link_libraries(glslang_ext_library INTERFACE ${CMAKE_DL_LIBS}
                        "$<$<LINK_LANGUAGE:C>:$<IF:$<PLATFORM_ID:Darwin>,c++,stdc++>;m>")
endif()
if(NOT WIN32)
  # So that the user's program finds the libraries that are loaded on demand.
  target_link_options(glslang_ext_library INTERFACE
    "$<BUILD_INTERFACE:LINKER:-rpath,${built_lib_dir}>"
    "$<INSTALL_INTERFACE:LINKER:-rpath,$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}>")
endif()

# pack.h needs no library.
add_library(glslang_ext_pack INTERFACE)
add_library(glslang-ext::pack ALIAS glslang_ext_pack)
set_target_properties(glslang_ext_pack PROPERTIES EXPORT_NAME pack)
target_include_directories(glslang_ext_pack INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")

install(TARGETS ${programs} glslang_ext_library glslang_ext_pack EXPORT glslang-ext)
if(loaded_libraries AND WIN32)
  install(TARGETS ${loaded_libraries} LIBRARY DESTINATION "${CMAKE_INSTALL_BINDIR}")
elseif(loaded_libraries AND CMAKE_CROSSCOMPILING)
  install(TARGETS ${loaded_libraries} LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}")
elseif(loaded_libraries)
  install(TARGETS ${loaded_libraries} RUNTIME_DEPENDENCY_SET loaded
          LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}")
  # In a folder of their own, where they cannot shadow the system's for any other program.
  install(RUNTIME_DEPENDENCY_SET loaded POST_EXCLUDE_REGEXES "^(/usr)?/lib(32|64)?/"
          LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/glslang-ext")
endif()
install(FILES LICENSE TYPE DOC)
include(cmake/Licenses.cmake)
install(DIRECTORY docs/ TYPE DOC)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/glslang-ext")
install(EXPORT glslang-ext NAMESPACE glslang-ext:: FILE glslang-ext-targets.cmake
        DESTINATION "${package_dir}")
install(FILES cmake/glslang-ext-config.cmake cmake/AddShaders.cmake cmake/EmbedPack.cmake
        DESTINATION "${package_dir}")
include(CMakePackageConfigHelpers)
write_basic_package_version_file(glslang-ext-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${PROJECT_BINARY_DIR}/glslang-ext-config-version.cmake" DESTINATION "${package_dir}")

file(RELATIVE_PATH pkgconfig_to_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/glslang-ext.pc.in glslang-ext.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/glslang-ext.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  set(CPACK_PACKAGE_FILE_NAME
      "glslang-ext-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
  include(CPack)
endif()
