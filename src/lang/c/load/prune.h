/* The pipeline of passes that reduces a linked module, which has its entry, to the form that is
 * both interpreted and built. */
#ifndef PW_LANG_C_LOAD_PRUNE_H
#define PW_LANG_C_LOAD_PRUNE_H

#include "explore/target/target.h"

#include <llvm-c/Types.h>

/* Drops what the entry cannot reach, and promotes locals to registers: no other optimisation, since
 * others hide undefined behaviour. Fails if the cost counts calls of a function that is not there.
 */
bool pw_c_prune(LLVMModuleRef module, const pw_target_request *request, pw_error *error);

#endif
