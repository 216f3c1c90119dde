/* States the bounds and assumptions of a harness in plain words: which inputs it has, and what is
 * assumed of them. */
#ifndef PW_LANG_C_ENTRY_PREMISES_H
#define PW_LANG_C_ENTRY_PREMISES_H

#include "lang/c/entry/harness.h"

/* Adds them to the request's ledger, and sets `uses_size`. The module must have been pruned. */
void pw_c_state_premises(pw_c_harness *harness);

#endif
