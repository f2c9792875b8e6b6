# Installs the licences of the other projects' code that an installation holds, as far as their
# packages left them on this machine.

function(install_licenses name)
  file(GLOB texts LIST_DIRECTORIES false ${ARGN})
  install(FILES ${texts} DESTINATION "${CMAKE_INSTALL_DOCDIR}/licenses/${name}")
endfunction()

foreach(package fast_float fmt glslang libgcc libstdcxx nlohmann_json spirv-headers spirv-tools
                xxhash)
  file(GLOB records "${GLSLANG_EXT_DEPS_DIR}/*/conda-meta/${package}-[0-9]*.json")
  foreach(record IN LISTS records)
    file(READ "${record}" json)
    string(JSON folder ERROR_VARIABLE error GET "${json}" extracted_package_dir)
    if(NOT error)
      install_licenses(${package} "${folder}/info/licenses/*" "${folder}/share/licenses/*/*")
    endif()
  endforeach()
endforeach()

if(links_statically)
  install_licenses(glibc /usr/share/doc/libc6/copyright /usr/share/common-licenses/LGPL-2.1
                   /usr/share/licenses/glibc/*)
endif()

if(MINGW)
  install_licenses(mingw-w64 /usr/share/doc/mingw-w64-common/copyright)
endif()
