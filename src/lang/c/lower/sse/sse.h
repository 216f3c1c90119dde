/* The intrinsics of SSE and AVX2 that clang does not turn into generic vector instructions. Native
 * builds keep the processor's own, and so check these. */
#ifndef PW_LANG_C_LOWER_SSE_SSE_H
#define PW_LANG_C_LOWER_SSE_SSE_H

#include "lang/c/lower/emit/lowering.h"

/* False if the intrinsic is not one of them. */
bool pw_c_lower_sse(pw_c_lowering *lowering, LLVMValueRef call, const char *name);

#endif
