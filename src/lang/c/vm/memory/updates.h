/* The update list, as in KLEE: the writes whose offsets depend on the inputs. A later read is an
 * if-then-else over the writes that it may overlap, so neither makes a path for each offset. */
#ifndef PW_LANG_C_VM_MEMORY_UPDATES_H
#define PW_LANG_C_VM_MEMORY_UPDATES_H

#include "lang/c/vm/core/machine.h"

void pw_c_updates_add(pw_c_machine *machine, pw_c_update update);
/* What the access reads, given what its object's bytes hold there. */
pw_term pw_c_updates_read(pw_c_machine *machine, const pw_c_access *access, pw_term value);
/* Likewise which of its bits were never written. */
pw_term pw_c_updates_read_mask(pw_c_machine *machine, const pw_c_access *access, pw_term mask);
bool pw_c_updates_may_overlap(pw_c_machine *machine, const pw_c_access *access);
/* Applies the object's updates to its bytes. One that could be at too many offsets is concretized.
 */
bool pw_c_updates_flush(pw_c_machine *machine, uint32_t object);
/* Gives the updates of one object of symbolic size to another. */
void pw_c_updates_move(pw_c_machine *machine, uint32_t from, uint32_t to);

#endif
