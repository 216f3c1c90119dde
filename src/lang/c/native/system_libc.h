/* Has a build that confirms faults, or is timed, use the system's libc, as abi/system_functions.h
 * lists. */
#ifndef PW_LANG_C_NATIVE_SYSTEM_LIBC_H
#define PW_LANG_C_NATIVE_SYSTEM_LIBC_H

#include <llvm-c/Types.h>

/* Comes before the checks are added. What it leaves undefined is still marked as the libc's, which
 * lets it through pw_c_confine. */
void pw_c_use_system_libc(LLVMModuleRef module);
/* The same for a build with no sanitizer, in which ours need not run beside the system's. */
void pw_c_use_unwatched_system_libc(LLVMModuleRef module);

#endif
