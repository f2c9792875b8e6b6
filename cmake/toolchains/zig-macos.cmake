# macOS on Apple silicon, from Linux, with the zig that is on PATH. Nothing can run the result here.

set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER zig cc -target aarch64-macos.14.0)
set(CMAKE_CXX_COMPILER zig c++ -target aarch64-macos.14.0)
foreach(language C CXX)
  set(CMAKE_${language}_ARCHIVE_CREATE "zig ar qcs <TARGET> <OBJECTS>")
  set(CMAKE_${language}_ARCHIVE_APPEND "zig ar qs <TARGET> <OBJECTS>")
  set(CMAKE_${language}_ARCHIVE_FINISH "")
endforeach()
# CMake insists on this tool, which only moving a built library would need.
set(CMAKE_INSTALL_NAME_TOOL false)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_BUILD_WITH_INSTALL_NAME_DIR ON)
# zig's linker has no -exported_symbols_list, so its libshaderc may export more than Apple's would.
set(linker_lacks_export_list ON)
