# What each C++ compiler and linker is told.

if(MSVC)
  add_compile_options(/W3 /utf-8 /permissive- /bigobj /Gy /fp:precise)
  # Conversions that narrow, which the other compilers' warnings allow too.
  add_compile_options(/wd4018 /wd4146 /wd4244 /wd4267)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
    # The tables of built-ins are indexed at compile time.
    add_compile_options(/Zc:preprocessor /Zc:__cplusplus /constexpr:steps10000000)
  else()
    add_compile_options(/clang:-ffp-contract=off)
  endif()
else()
  add_compile_options(-Wall -Wextra -Wshadow -Wimplicit-fallthrough -Wno-missing-field-initializers
                      $<$<COMPILE_LANGUAGE:CXX>:-Wnon-virtual-dtor>)
  # A folded constant must be the same on every machine, and Arm would fuse `a * b + c`.
  add_compile_options(-ffp-contract=off -fsigned-char)
  if(NOT WIN32)
    add_compile_options(-ffunction-sections -fdata-sections)
  endif()
endif()
if(WIN32)
  add_compile_definitions(_WIN32_WINNT=0x0A00)
endif()

# Links a program or a shared library so that it needs no C++ runtime beside it. MSVC does that
# through CMAKE_MSVC_RUNTIME_LIBRARY, and macOS has the runtime.
function(link_private_runtime target)
  if(MINGW)
    target_link_options(${target} PRIVATE -static LINKER:--gc-sections)
  elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # A shared one would take longer to load than most shaders take to compile. Keeping ours
    # private also leaves SPIRV-Tools free to load the newer one that it was built with.
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc
                        LINKER:--gc-sections,--as-needed,--exclude-libs,ALL)
  endif()
endfunction()

# Starts a program in glslang_ext::Main, with the stack that platform/threads.h gives a thread.
function(link_entry target)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:glslang_ext_entry>)
  if(MINGW)
    target_link_options(${target} PRIVATE -municode LINKER:--stack,8388608)
  elseif(MSVC)
    target_link_options(${target} PRIVATE /STACK:8388608)
  endif()
endfunction()
