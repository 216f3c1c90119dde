/* Turns some of a program's calls to functions of the libc that suit the analysis better. */
#ifndef PW_LANG_C_PASSES_REDIRECT_CALLS_H
#define PW_LANG_C_PASSES_REDIRECT_CALLS_H

#include "explore/target/target.h"

#include <llvm-c/Types.h>

/* Comes after the user's files are linked, and before the libc is. */
void pw_c_redirect_calls(LLVMModuleRef module, const pw_target_request *request);
/* Leaves in the place of each ifunc a declaration, with the remark after its name. */
void pw_c_forget_ifuncs(LLVMModuleRef module, const char *remark);
/* Comes after the libc is linked. Where cost is measured, the libc does not check its arguments:
 * it then costs only its work, and fails only where a native run could. */
void pw_c_drop_requirements(LLVMModuleRef module);
/* Whether the program, not yet linked with the libc, makes inputs in KLEE's way or SV-COMP's. */
bool pw_c_makes_objects(LLVMModuleRef module);

#endif
