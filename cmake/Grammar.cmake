# Writes SPIRV/ir/grammar.inc, a row for each opcode with a letter for each of its operands, which
# SPIRV/ir/grammar.cpp explains. CMake's JSON reader parses the whole file again for each value, so
# this picks the few keys out by pattern.
function(generate_spirv_grammar folder)
  set(grammar "${SPIRV_HEADERS_INCLUDE_DIR}/spirv/unified1/spirv.core.grammar.json")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${grammar}")
  file(READ "${grammar}" text)
  string(FIND "${text}" "\"operand_kinds\"" end)
  string(SUBSTRING "${text}" 0 ${end} text)
  string(REGEX MATCHALL "\"(opcode|kind)\" *: *\"?[A-Za-z0-9]+" keys "${text}")
  list(TRANSFORM keys REPLACE "^\"opcode\" *: *([0-9]+)" "\"},\n{\\1, \"")
  foreach(kind IdResultType=t IdResult=r "Id.*=i" PairIdRefIdRef=i MemoryAccess=m
               "(Image|Tensor|TensorAddressing)Operands=o" ".*=l")
    string(REGEX MATCH "(.*)=(.)" parts "${kind}")
    list(TRANSFORM keys REPLACE "^\"kind\" *: *\"${CMAKE_MATCH_1}$" "${CMAKE_MATCH_2}")
  endforeach()
  list(JOIN keys "" rows)
  string(SUBSTRING "${rows}" 4 -1 rows)
  file(CONFIGURE OUTPUT "${folder}/SPIRV/ir/grammar.inc" CONTENT "@rows@\"},\n" @ONLY)
endfunction()
