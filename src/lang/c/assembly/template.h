/* Splits the text of an asm statement into instructions, and builds each. */
#ifndef PW_LANG_C_ASSEMBLY_TEMPLATE_H
#define PW_LANG_C_ASSEMBLY_TEMPLATE_H

#include "base/text.h"
#include "lang/c/assembly/registers.h"

/* If `failed` is set afterwards, `culprit` has the mnemonic that could not be followed. Code that
 * is not for x86-64 in AT&T's syntax may only be empty, or have barriers and hints. */
void pw_c_asm_run_template(pw_c_asm_state *state, const char *template, bool is_x86,
                           pw_text *culprit);

#endif
