/* A program's own operator new and operator delete. */
#ifndef PW_LANG_C_PASSES_REPLACED_NEW_H
#define PW_LANG_C_PASSES_REPLACED_NEW_H

#include <llvm-c/Types.h>

/* Where the program replaces one form of an operator, has the other forms call it, as they do by
 * default. Comes after the user's files are linked, and before the libc is. */
void pw_c_forward_to_replaced_new(LLVMModuleRef module);

#endif
