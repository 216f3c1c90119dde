/* Instruments a build so that the driver can watch its comparisons, and answer those of keys. A key
 * may be compared by an instruction, by subtraction, or by strcmp and its like. */
#ifndef PW_LANG_C_NATIVE_COMPARISONS_H
#define PW_LANG_C_NATIVE_COMPARISONS_H

#include <llvm-c/Types.h>
#include <stddef.h>

/* Gives the number of sites. The libc's own comparisons, and those with a constant, are left alone.
 */
size_t pw_c_divert_comparisons(LLVMModuleRef module);

#endif
