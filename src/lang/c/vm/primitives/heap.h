/* The primitives of the heap. `result` is a null pointer beforehand. */
#ifndef PW_LANG_C_VM_PRIMITIVES_HEAP_H
#define PW_LANG_C_VM_PRIMITIVES_HEAP_H

#include "lang/c/vm/core/machine.h"

void pw_c_run_malloc(pw_machine *machine, const pw_c_slot *arguments, pw_c_slot *result);
void pw_c_run_calloc(pw_machine *machine, const pw_c_slot *arguments, pw_c_slot *result);
void pw_c_run_aligned_alloc(pw_machine *machine, const pw_c_slot *arguments, pw_c_slot *result);
void pw_c_run_realloc(pw_machine *machine, const pw_c_slot *arguments, pw_c_slot *result);
void pw_c_run_free(pw_machine *machine, const pw_c_slot *arguments);
/* Says what the allocator has chosen, in the witness's remarks and in its `replay`. */
void pw_c_explain_allocations(const pw_machine *machine, pw_witness *witness);

/* leaks.c: for a path that has returned or exited. It ends as a leak instead if a block of the
 * program's cannot be reached from a global, a live local or what the caller holds. */
void pw_c_find_leak(pw_machine *machine);

#endif
