/* Moving locals to registers (mem2reg), in a way that hides no fault from the search. */
#ifndef PW_LANG_C_LOWER_LOCALS_H
#define PW_LANG_C_LOWER_LOCALS_H

#include "base/diagnostic.h"

#include <llvm-c/Types.h>

/* Whether the function has a local that is only loaded and stored. Optimised code has none. */
bool pw_c_has_plain_local(LLVMValueRef function);
/* Moves such locals. One whose address is taken stays in memory, even if the pointer that held the
 * address does not, so that its scope can end. */
bool pw_c_promote_locals(LLVMModuleRef module, pw_error *error);

#endif
