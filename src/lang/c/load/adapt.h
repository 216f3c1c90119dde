/* Turns some of a program's calls to functions of the libc that suit the analysis better. */
#ifndef PW_LANG_C_LOAD_ADAPT_H
#define PW_LANG_C_LOAD_ADAPT_H

#include "explore/target.h"

#include <llvm-c/Types.h>

/* Comes after the user's files are linked, and before the libc is. */
void pw_c_adapt_calls(LLVMModuleRef module, const pw_target_request *request);
/* Whether the program, not yet linked with the libc, makes inputs in KLEE's way or SV-COMP's. */
bool pw_c_makes_objects(LLVMModuleRef module);

#endif
