/* The primitives that turn floats into text and back. They concretize their arguments, and use the
 * host's libc. */
#ifndef PW_LANG_C_VM_PRIMITIVES_FLOAT_TEXT_H
#define PW_LANG_C_VM_PRIMITIVES_FLOAT_TEXT_H

#include "lang/c/vm/core/machine.h"

void pw_c_run_format_float(pw_c_machine *machine, const pw_c_slot *arguments, pw_c_slot *result);
void pw_c_run_parse_float(pw_c_machine *machine, const pw_c_slot *arguments, pw_c_slot *result);

#endif
