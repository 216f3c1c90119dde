# Run with -P: writes OUTPUT, a C file in which the array NAME holds the bytes of INPUT.
file(READ ${INPUT} digits HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
file(WRITE ${OUTPUT} "#include <stddef.h>\n"
     "_Alignas(16) const unsigned char ${NAME}[] = {${bytes}};\n"
     "const size_t ${NAME}_size = sizeof ${NAME};\n")
