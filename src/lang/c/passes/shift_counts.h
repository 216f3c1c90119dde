/* Keeps an invalid shift count invalid. Clang truncates the count to the type of the shifted value,
 * which would make `1 << n` valid for a long n of 2^32. */
#ifndef PW_LANG_C_PASSES_SHIFT_COUNTS_H
#define PW_LANG_C_PASSES_SHIFT_COUNTS_H

#include <llvm-c/Types.h>

/* Where the cut would bring a count into range, the count becomes the width instead. */
void pw_c_keep_long_shifts(LLVMModuleRef module);

#endif
