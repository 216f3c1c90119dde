/* The functions and variables that a call may reach and that nothing defines.
 *
 * They are all named at once, so that one more try can supply them. That is advice: only a path
 * that comes to one leaves a gap. */
#ifndef PW_LANG_C_ENTRY_MISSING_H
#define PW_LANG_C_ENTRY_MISSING_H

#include "lang/c/load/units.h"

/* Fills an empty list from a pruned module, and warns of it. The strings live in the arena. */
void pw_c_list_missing(LLVMModuleRef module, const pw_c_units *units,
                       const pw_target_request *request, pw_arena *arena,
                       pw_missing_symbols *missing);

#endif
