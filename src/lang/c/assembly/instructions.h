/* The meaning of x86-64's integer instructions, as IR. Each is one row of a table. */
#ifndef PW_LANG_C_ASSEMBLY_INSTRUCTIONS_H
#define PW_LANG_C_ASSEMBLY_INSTRUCTIONS_H

#include "lang/c/assembly/registers.h"

/* Builds one instruction, whose prefixes are gone. Sets `failed` if it is not known. */
void pw_c_asm_translate(pw_c_asm_state *state, const char *mnemonic, const char *operands);

#endif
