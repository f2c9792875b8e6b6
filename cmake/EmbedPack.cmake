# Run by glslang_ext_add_shaders() whenever a pack has changed. Writes SOURCE, which is C and C++ and
# defines the function NAME that gives the bytes of PACK. METHOD says how they get there:
#   incbin    the assembler copies the file
#   resource  so does the resource compiler of Windows, for which this also writes SOURCE.rc
#   array     they are spelt out, which any compiler takes, but slowly
cmake_minimum_required(VERSION 3.25)

file(SIZE "${PACK}" size)
# Without it, the source could stay the same while the pack changes, and mislead a compiler's cache.
file(SHA1 "${PACK}" hash)
set(heading "/* Written by glslang_ext_add_shaders() for the pack ${hash}. */\n")
set(staged "${SOURCE}.staged")
file(WRITE "${staged}" "${heading}#include \"${NAME}.h\"\n")

if(METHOD STREQUAL "incbin")
  # Each byte in octal, for the assembler, with its backslash doubled for the compiler.
  string(HEX "${PACK}" digits)
  string(REGEX MATCHALL ".." bytes "${digits}")
  set(path "")
  foreach(byte IN LISTS bytes)
    math(EXPR octal "1000 + 0x${byte} / 64 * 100 + 0x${byte} / 8 % 8 * 10 + 0x${byte} % 8")
    string(REGEX REPLACE "^1(...)$" "\\1" octal "${octal}")
    string(APPEND path "\\\\${octal}")
  endforeach()
  set(body [[
#if defined(__APPLE__)
#define BEGIN ".section __TEXT,__const\n.private_extern glslang_ext_@NAME@\n"
#define END ".text\n"
#elif defined(_WIN32) || defined(__CYGWIN__)
#define BEGIN ".section .rdata,\"dr\"\n"
#define END ".text\n"
#else
#define BEGIN ".pushsection .rodata\n.hidden glslang_ext_@NAME@\n"
#define END ".popsection\n"
#endif

__asm__(BEGIN ".globl glslang_ext_@NAME@\n.balign 16\nglslang_ext_@NAME@:\n"
        ".incbin \"@path@\"\n" END);
extern const unsigned char @NAME@_bytes[] __asm__("glslang_ext_@NAME@");

const void* @NAME@(size_t* size) {
  *size = @size@u;
  return @NAME@_bytes;
}
]])
elseif(METHOD STREQUAL "resource")
  file(WRITE "${SOURCE}.rc"
       "${heading}#pragma code_page(65001)\nglslang_ext_${NAME} RCDATA \"${PACK}\"\n")
  set(body [[
#include <windows.h>

EXTERN_C IMAGE_DOS_HEADER __ImageBase;

const void* @NAME@(size_t* size) {
  const HMODULE self = (HMODULE)&__ImageBase;
  const HRSRC found = FindResource(self, TEXT("glslang_ext_@NAME@"), RT_RCDATA);
  *size = found ? SizeofResource(self, found) : 0;
  return found ? LockResource(LoadResource(self, found)) : NULL;
}
]])
else()
  file(APPEND "${staged}" "#include <stdint.h>\n\nstatic const uint32_t ${NAME}_words[] = {\n")
  math(EXPR last "${size} - 1")
  foreach(offset RANGE 0 ${last} 4096)
    file(READ "${PACK}" digits OFFSET ${offset} LIMIT 4096 HEX)
    string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1," words "${digits}")
    file(APPEND "${staged}" "${words}\n")
  endforeach()
  set(body [[
};

const void* @NAME@(size_t* size) {
  *size = sizeof @NAME@_words;
  return @NAME@_words;
}
]])
endif()

string(CONFIGURE "${body}" body @ONLY)
file(APPEND "${staged}" "${body}")
file(RENAME "${staged}" "${SOURCE}")
