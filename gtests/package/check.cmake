# Tries the project as a new user would, in a temporary folder. ROUTE is `tarball` or
# `fetch_content`; SOURCE_DIR, BINARY_DIR, DEPS_DIR, LIBDIR and CXX describe the build under test.
cmake_minimum_required(VERSION 3.25)

include("${CMAKE_CURRENT_LIST_DIR}/scratch.cmake")

function(build_and_run_consumer)
  run("${CMAKE_COMMAND}" -S consumer -B build "-DCMAKE_CXX_COMPILER=${CXX}" ${ARGN})
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  run("${CMAKE_COMMAND}" --build build --parallel ${cores} --target in_c in_cpp shaders)
  run(build/in_c)
  run(build/in_cpp)
endfunction()

function(check_tarball)
  run("${CMAKE_CPACK_COMMAND}" --config "${BINARY_DIR}/CPackConfig.cmake" -B packed)
  file(GLOB tarball "${work}/packed/*.tar.gz")
  file(ARCHIVE_EXTRACT INPUT "${tarball}" DESTINATION "${work}")
  file(REMOVE_RECURSE "${work}/packed")
  file(GLOB unpacked "${work}/glslang-ext-*")
  set(prefix "${work}/moved")
  file(RENAME "${unpacked}" "${prefix}")

  # The build is still there, so ask the loader where it gets its libraries from.
  run("${CMAKE_COMMAND}" -E env LD_DEBUG=files "${prefix}/bin/glslang-ext" -V --front-end glslang -O
      consumer/examples/blur.comp)
  string(FIND "${output}" "${BINARY_DIR}/" in_build)
  string(FIND "${output}" "${DEPS_DIR}/" in_deps)
  if(NOT output MATCHES "libglslang.so" OR in_build GREATER -1 OR in_deps GREATER -1)
    message(FATAL_ERROR "The tarball does not stand alone:\n${output}")
  endif()
  file(GLOB records "${DEPS_DIR}/main/conda-meta/glslang-*.json")
  file(GLOB texts "${prefix}/share/doc/glslang-ext/licenses/glslang/*")
  if(records AND NOT texts)
    message(FATAL_ERROR "The tarball has glslang without its licence.")
  endif()
  run("${prefix}/bin/glslang-ext" validate --target-env vulkan1.1 comp.spv)
  run("${prefix}/bin/glslc-ext" consumer/examples/blur.comp)

  # The name is the one that a program built with the Vulkan SDK asks for.
  run("${CMAKE_COMMAND}" -E env LD_DEBUG=files
      "LD_PRELOAD=${prefix}/${LIBDIR}/shaderc/libshaderc_shared.so.1"
      "${BINARY_DIR}/gtests/shaderc_client" ours)
  string(FIND "${output}" "${BINARY_DIR}/${LIBDIR}/" in_build)
  if(NOT output MATCHES "libglslang.so" OR in_build GREATER -1)
    message(FATAL_ERROR "The tarball's libshaderc does not stand alone:\n${output}")
  endif()

  build_and_run_consumer("-DCMAKE_PREFIX_PATH=${prefix}")

  set(ENV{PKG_CONFIG_PATH} "${prefix}/${LIBDIR}/pkgconfig")
  run(pkg-config --cflags --libs glslang-ext)
  separate_arguments(flags UNIX_COMMAND "${output}")
  run(cc -std=c99 -Wall -Wextra -pedantic -Werror consumer/consumer.c ${flags} -o by_pkg_config)
  run(./by_pkg_config)
endfunction()

function(check_fetch_content)
  # A repository of the files as they are now, whether committed or not.
  set(git git --git-dir "${work}/origin.git" --work-tree "${SOURCE_DIR}")
  run(git init --quiet --bare --initial-branch main origin.git)
  run(${git} add --all)
  run(${git} -c user.name=test -c user.email=test@example.com commit --quiet --message snapshot)
  build_and_run_consumer("-DGLSLANG_EXT_URL=file://${work}/origin.git"
                         "-DGLSLANG_EXT_DEPS_DIR=${DEPS_DIR}")
endfunction()

file(COPY "${CMAKE_CURRENT_LIST_DIR}/" "${SOURCE_DIR}/examples" DESTINATION "${work}/consumer")
cmake_language(CALL check_${ROUTE})
file(REMOVE_RECURSE "${work}")
