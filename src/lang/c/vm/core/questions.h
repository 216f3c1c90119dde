/* The machine's branches, checks and notes, as it puts them to the path.
 *
 * `question` tells apart those of one instruction; it is PW_C_AT_CHECK or the like. */
#ifndef PW_LANG_C_VM_CORE_QUESTIONS_H
#define PW_LANG_C_VM_CORE_QUESTIONS_H

#include "lang/c/vm/core/machine.h"

/* Whether the condition, which may be a constant, holds. The path may have ended either way. */
bool pw_c_decide(pw_c_machine *machine, uint32_t question, pw_term condition);
/* The program fails with `fault` unless the condition holds. */
bool pw_c_check(pw_c_machine *machine, uint32_t question, pw_term condition, pw_end fault);
bool pw_c_check_with_message(pw_c_machine *machine, uint32_t question, pw_term condition,
                             pw_end fault, const char *message);
/* A check that a real run survives; see pw_path_guard. */
bool pw_c_guard(pw_c_machine *machine, pw_term condition, pw_end fault, pw_term result);
/* Whether this is the first time that the machine is to state the note whose text is at this
 * address. */
bool pw_c_is_new_note(pw_c_machine *machine, uint64_t address);
/* States an assumption of the search for faults. The text is a constant. */
void pw_c_note_assumption(pw_c_machine *machine, const char *assumption);

#endif
