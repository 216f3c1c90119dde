/* A checksum that is computed bit by bit branches on every bit, and so has a path for each message.
 * As a select, the same step is one term that the solver can run backwards. */
#ifndef PW_LANG_C_PASSES_IF_CONVERSION_H
#define PW_LANG_C_PASSES_IF_CONVERSION_H

#include <llvm-c/Types.h>

/* Joins the sides of each branch that tests a mask, if they cannot fail and only mix bits, with at
 * least one exclusive or. Comes after locals are moved to registers. */
void pw_c_if_convert(LLVMModuleRef module);

#endif
