# Unpacks CPack's zip for Windows, and runs each program alone in a folder.
cmake_minimum_required(VERSION 3.25)

include("${CMAKE_CURRENT_LIST_DIR}/scratch.cmake")

run("${CMAKE_CPACK_COMMAND}" --config "${BINARY_DIR}/CPackConfig.cmake" -B packed)
file(GLOB zip "${work}/packed/*.zip")
file(ARCHIVE_EXTRACT INPUT "${zip}" DESTINATION "${work}")
file(GLOB prefix "${work}/glslang-ext-*")

file(GLOB library "${prefix}/lib/*glslang-ext.*")
if(NOT library OR NOT EXISTS "${prefix}/include/glslang-ext/api/compile.h")
  message(FATAL_ERROR "${prefix} lacks the library.")
endif()

foreach(program glslang-ext glslc-ext)
  file(COPY "${prefix}/bin/${program}.exe" DESTINATION "${work}/alone")
endforeach()
file(COPY "${SOURCE_DIR}/examples/blur.comp" DESTINATION "${work}")
run(${EMULATOR} alone/glslang-ext.exe -V blur.comp -o first.spv)
run(${EMULATOR} alone/glslc-ext.exe blur.comp -o second.spv)
run(${EMULATOR} alone/glslang-ext.exe inspect second.spv)

if(OBJDUMP)
  file(GLOB_RECURSE binaries "${prefix}/*.exe" "${prefix}/*.dll")
  run("${OBJDUMP}" --private-headers ${binaries})
  string(REGEX MATCHALL "DLL Name: [^\n]+" needed "${output}")
  list(FILTER needed EXCLUDE REGEX ": (KERNEL32|msvcrt|api-ms-win-.*)\\.dll")
  if(needed)
    message(FATAL_ERROR "Windows does not come with: ${needed}")
  endif()
endif()
file(REMOVE_RECURSE "${work}")
