# Run with -P: writes OUTPUT, a C file in which the string NAME holds the PHP files INPUTS, one after
# another and without their opening tags.
set(bytes "")
foreach(input ${INPUTS})
  file(READ ${input} digits OFFSET 5 HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," more "${digits}")
  string(APPEND bytes "${more}")
endforeach()
file(WRITE ${OUTPUT} "const char ${NAME}[] = {${bytes}0};\n")
