/* The primitives of the heap. `result` is a null pointer beforehand. */
#ifndef PW_LANG_C_VM_PRIMITIVES_HEAP_H
#define PW_LANG_C_VM_PRIMITIVES_HEAP_H

#include "lang/c/vm/core/machine.h"

void pw_c_run_malloc(pw_c_machine *machine, const pw_c_slot *arguments, pw_c_slot *result);
void pw_c_run_calloc(pw_c_machine *machine, const pw_c_slot *arguments, pw_c_slot *result);
void pw_c_run_aligned_alloc(pw_c_machine *machine, const pw_c_slot *arguments, pw_c_slot *result);
void pw_c_run_realloc(pw_c_machine *machine, const pw_c_slot *arguments, pw_c_slot *result);
void pw_c_run_free(pw_c_machine *machine, const pw_c_slot *arguments);
void pw_c_set_family(pw_c_machine *machine, const pw_c_slot *arguments);
void pw_c_require_family(pw_c_machine *machine, const pw_c_slot *arguments);
void pw_c_run_usable_size(pw_c_machine *machine, const pw_c_slot *arguments, pw_c_slot *result);
/* Says what the allocator has chosen, in the witness's remarks and in its `replay`. */
void pw_c_explain_allocations(const pw_c_machine *machine, pw_witness *witness);

#endif
