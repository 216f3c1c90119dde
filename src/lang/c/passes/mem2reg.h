/* Moving locals to registers (mem2reg), in a way that hides no fault from the search. */
#ifndef PW_LANG_C_PASSES_MEM2REG_H
#define PW_LANG_C_PASSES_MEM2REG_H

#include "base/diagnostic.h"

#include <llvm-c/Types.h>

/* Whether the function has a local that is only loaded and stored. Optimised code has none. */
bool pw_c_has_plain_local(LLVMValueRef function);
/* Moves such locals. One whose address is taken stays in memory, even if the pointer that held the
 * address does not, so that its scope can end. With `keeps_pointers` all pointers stay, so that
 * memory shows all that the program can reach. */
bool pw_c_promote_locals(LLVMModuleRef module, bool keeps_pointers, pw_error *error);
/* Whether the function's locals count as never written until they are. The libc is trusted, and
 * an optimiser may read ahead of the source. */
bool pw_c_has_unwritten_locals(LLVMValueRef function);
/* Whether the instruction stands for what a local that was moved holds before it is written. This
 * is `freeze undef`, since mem2reg would fold a plain `undef` into whatever value it meets. */
bool pw_c_is_unwritten_value(LLVMValueRef instruction);

#endif
