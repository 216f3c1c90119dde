/* Jump threading through clang's cleanup blocks.
 *
 * Where clang marks scopes, each `break`, `continue` and `return` stores a number, and goes through
 * shared blocks that end scopes and switch on it. Threading the jump saves those steps. */
#ifndef PW_LANG_C_PASSES_CLEANUP_THREADING_H
#define PW_LANG_C_PASSES_CLEANUP_THREADING_H

#include <llvm-c/Types.h>

/* Has each such jump end its scopes itself, and go straight to its target. Comes before locals are
 * moved to registers. */
void pw_c_thread_cleanups(LLVMModuleRef module);

#endif
