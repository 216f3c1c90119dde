/* Whether an operation promises not to overflow. */
#ifndef PW_LANG_C_LOWER_WRAPPING_H
#define PW_LANG_C_LOWER_WRAPPING_H

#include <llvm-c/Core.h>
#include <stdbool.h>

/* Whether the instruction has the nsw flag. `scratch` starts as NULL, and if it is then set the
 * caller disposes of it. */
bool pw_c_forbids_wrap(LLVMModuleRef *scratch, LLVMValueRef instruction);

#endif
