/* A load at a symbolic index from concrete cells, as a lookup in a table of constants. Tables are
 * cached until their object changes. */
#ifndef PW_LANG_C_VM_MEMORY_TABLES_H
#define PW_LANG_C_VM_MEMORY_TABLES_H

#include "lang/c/vm/core/machine.h"

/* Released with free(). */
struct pw_c_table_cache *pw_c_table_cache_new(void);

/* Reads an access with an index as a lookup in a table. False only if its cells do not make one. */
bool pw_c_look_up(pw_c_machine *machine, const pw_c_access *access, pw_sort sort, pw_c_slot *value);
/* The same as a bit-vector, never asking a question; or PW_NO_TERM. */
pw_term pw_c_table_term(pw_c_machine *machine, const pw_c_access *access);

#endif
