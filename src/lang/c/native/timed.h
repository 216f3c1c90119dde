/* Makes a confined build as much like the user's optimised one as it can be, so that it is worth
 * timing. */
#ifndef PW_LANG_C_NATIVE_TIMED_H
#define PW_LANG_C_NATIVE_TIMED_H

#include <llvm-c/Types.h>

/* Comes before pw_c_confine. Calls go to the system's allocator, and to its libc where that has no
 * effects. */
void pw_c_timed_bind(LLVMModuleRef module);
/* Comes after it. The optimiser may inline, but may not drop work on the ground that nothing reads
 * the call's results. */
void pw_c_timed_allow_optimising(LLVMModuleRef module);

#endif
