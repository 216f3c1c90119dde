/* Reads the operands of an instruction in AT&T's syntax, as LLVM keeps them in a template: `$1` and
 * `${1:k}` are the statement's own operands, and `$$1` is a number. */
#ifndef PW_LANG_C_ASSEMBLY_SYNTAX_H
#define PW_LANG_C_ASSEMBLY_SYNTAX_H

#include "lang/c/assembly/registers.h"

enum { PW_C_MOST_INSTRUCTION_OPERANDS = 3 };

/* The register of this name, such as "eax", without its percent sign. */
bool pw_c_asm_find_register(const char *name, size_t size, pw_c_asm_operand *operand);
/* Reads all of the text, and returns how many there are. It builds the addresses among them. */
unsigned pw_c_asm_parse_operands(pw_c_asm_state *state, const char *text,
                                 pw_c_asm_operand operands[PW_C_MOST_INSTRUCTION_OPERANDS]);

#endif
