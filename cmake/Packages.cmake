# Takes each package of known_good.json from the machine if it is new enough there, and otherwise
# installs the pinned conda-forge build. A package NAME is looked for by a function find_NAME.

set(GLSLANG_EXT_DEPS_DIR "${PROJECT_BINARY_DIR}/deps"
    CACHE PATH "Where missing packages are installed; build folders may share it")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
             "${PROJECT_SOURCE_DIR}/known_good.json")
file(READ "${PROJECT_SOURCE_DIR}/known_good.json" KNOWN_GOOD)

# conda-forge's spirv-headers and spirv-tools do not solve together, so there are two prefixes.
foreach(prefix main main/Library spirv-headers spirv-headers/Library)
  list(APPEND CMAKE_PREFIX_PATH "${GLSLANG_EXT_DEPS_DIR}/${prefix}")
endforeach()

# A build for another system installs only packages of headers, and must not see this system's.
if(CMAKE_CROSSCOMPILING)
  list(APPEND CMAKE_FIND_ROOT_PATH "${GLSLANG_EXT_DEPS_DIR}")
  foreach(kind INCLUDE LIBRARY PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
  endforeach()
endif()

# Sets `found` in the caller. The finder reads `minimum` or `needs_symbol`.
function(look_for package)
  string(JSON minimum ERROR_VARIABLE absent GET "${KNOWN_GOOD}" ${package} minimum)
  string(JSON needs_symbol ERROR_VARIABLE absent GET "${KNOWN_GOOD}" ${package} needs_symbol)
  string(MAKE_C_IDENTIFIER "find_${package}" finder)
  cmake_language(CALL ${finder})
  set(found "${found}" PARENT_SCOPE)
endfunction()

function(pinned_specs out)
  set(specs "")
  foreach(package IN LISTS ARGN)
    string(JSON pinned GET "${KNOWN_GOOD}" ${package} pinned)
    list(APPEND specs "${package}=${pinned}")
  endforeach()
  set(${out} "${specs}" PARENT_SCOPE)
endfunction()

function(install_pinned prefix_name)
  pinned_specs(specs ${ARGN})
  list(JOIN specs " " shown)
  set(prefix "${GLSLANG_EXT_DEPS_DIR}/${prefix_name}")
  set(verb create)
  if(EXISTS "${prefix}/conda-meta/history")
    set(verb install)
  endif()
  message(STATUS "Installing ${shown} into ${prefix}")
  execute_process(
    COMMAND "${GLSLANG_EXT_CONDA}" ${verb} --yes --quiet --prefix "${prefix}" --override-channels
            --channel conda-forge ${specs}
    RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${GLSLANG_EXT_CONDA} could not install ${shown} from conda-forge.")
  endif()
endfunction()

function(require_packages)
  set(missing "")
  foreach(package IN LISTS ARGN)
    look_for(${package})
    if(NOT found)
      list(APPEND missing ${package})
    endif()
  endforeach()
  if(NOT missing)
    return()
  endif()

  find_program(GLSLANG_EXT_CONDA NAMES micromamba mamba conda)
  if(NOT GLSLANG_EXT_CONDA)
    pinned_specs(specs ${missing})
    list(JOIN specs "\n  " shown)
    message(FATAL_ERROR
      "These packages are missing or too old:\n  ${shown}\n"
      "Put micromamba, mamba or conda on PATH, and the build installs them in "
      "${GLSLANG_EXT_DEPS_DIR}. Or install them yourself (a Vulkan SDK has the Khronos ones) and "
      "name their prefix in CMAKE_PREFIX_PATH; known_good.json gives the oldest versions that do.")
  endif()

  set(in_main ${missing})
  list(REMOVE_ITEM in_main spirv-headers)
  if(in_main)
    install_pinned(main ${in_main})
  endif()
  if(spirv-headers IN_LIST missing)
    install_pinned(spirv-headers spirv-headers)
  endif()

  foreach(package IN LISTS missing)
    look_for(${package})
    if(NOT found)
      message(FATAL_ERROR "${package} was installed in ${GLSLANG_EXT_DEPS_DIR}, but is not there.")
    endif()
  endforeach()
endfunction()
