/* Loads and stores at a symbolic index, on a path that keeps indexes symbolic.
 *
 * It decides whether to fork on the index. If not, a load is an if-then-else over the cells, and a
 * store goes to the update list. */
#ifndef PW_LANG_C_VM_MEMORY_CELLS_H
#define PW_LANG_C_VM_MEMORY_CELLS_H

#include "lang/c/vm/core/machine.h"

/* For an access that has an index, or whose object has updates. False if it is to be concretized
 * instead. */
bool pw_c_load_cells(pw_c_machine *machine, const pw_c_access *access, pw_sort sort,
                     bool is_pointer, pw_c_slot *result);
bool pw_c_store_cells(pw_c_machine *machine, const pw_c_access *access, pw_sort sort,
                      const pw_c_slot *value);

#endif
