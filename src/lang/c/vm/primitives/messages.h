/* The primitives that put one of the program's strings into the result. It is cut at its first
 * symbolic byte. */
#ifndef PW_LANG_C_VM_PRIMITIVES_MESSAGES_H
#define PW_LANG_C_VM_PRIMITIVES_MESSAGES_H

#include "lang/c/vm/core/machine.h"

/* Ends the path, with `before` and then the string as its message. */
void pw_c_end_with_message(pw_c_machine *machine, pw_end end, const char *before,
                           const pw_c_slot *text);
void pw_c_run_note_assumption(pw_c_machine *machine, const pw_c_slot *text);
void pw_c_run_note_missing(pw_c_machine *machine, const pw_c_slot *path);
void pw_c_terminate(pw_c_machine *machine, const pw_c_slot *arguments);

#endif
