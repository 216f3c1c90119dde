/* Whether an operation promises not to overflow. */
#ifndef PW_LANG_C_IR_NSW_H
#define PW_LANG_C_IR_NSW_H

#include <llvm-c/Core.h>
#include <stdbool.h>

/* Whether the instruction has the nsw flag. `scratch` starts as NULL, and if it is then set the
 * caller disposes of it. */
bool pw_c_has_nsw(LLVMModuleRef *scratch, LLVMValueRef instruction);

#endif
