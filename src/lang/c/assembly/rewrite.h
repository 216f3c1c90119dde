/* Rewrites inline assembly as plain IR, so that the interpreter and the native builds run the same
 * code, and none of the program's own machine code ever runs. */
#ifndef PW_LANG_C_ASSEMBLY_REWRITE_H
#define PW_LANG_C_ASSEMBLY_REWRITE_H

#include <llvm-c/Types.h>

/* A statement that cannot be followed stays, and a path that comes to it ends. Comes after the
 * user's files are linked, and before the libc is. */
void pw_c_rewrite_assembly(LLVMModuleRef module);
/* Of a statement that has stayed: the instruction that is to blame, or "" if it is an operand. */
const char *pw_c_assembly_culprit(LLVMValueRef call, unsigned *size);

#endif
