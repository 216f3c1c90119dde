/* Which bits of a load were never written, as a term.
 *
 * At a symbolic index the shadow memory is read as runs of cells that have the same mask. */
#ifndef PW_LANG_C_VM_MEMORY_LOAD_MASKS_H
#define PW_LANG_C_VM_MEMORY_LOAD_MASKS_H

#include "lang/c/vm/core/machine.h"

/* PW_NO_TERM if all were written. The access is in bounds. */
pw_term pw_c_load_mask(pw_c_machine *machine, const pw_c_instruction *at,
                       const pw_c_access *access);
/* For an access with an index: whether it is cheap to see, with at most one branch, that all its
 * bits were written. */
bool pw_c_reads_written_cells(pw_c_machine *machine, const pw_c_access *access);

#endif
