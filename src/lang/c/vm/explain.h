/* What a fault was about. Its numbers may be terms, which get their values only when an input has
 * been chosen. */
#ifndef PW_LANG_C_VM_EXPLAIN_H
#define PW_LANG_C_VM_EXPLAIN_H

#include "lang/c/vm/core/machine.h"

/* Notes the object that the fault concerns, for the places where it was made and freed. */
void pw_c_detail_object(pw_machine *machine, uint32_t number);
/* Notes that `size` bytes at `offset` are not all within the object, and asks for an input that
 * misses it narrowly, since a sanitizer sees only those. `verb` is "read" or "write". */
void pw_c_detail_access(pw_machine *machine, uint32_t number, const char *verb, pw_c_slot offset,
                        pw_c_slot size);
/* Ends the path, given the arguments of a handler of UndefinedBehaviorSanitizer. */
void pw_c_fail_check(pw_machine *machine, pw_end fault, const pw_c_slot *arguments);
/* Adds the numbers to the witness's message, and the object's places to its remarks. */
void pw_c_explain_fault(pw_machine *machine, pw_path *path, pw_witness *witness);

#endif
