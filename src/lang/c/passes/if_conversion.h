/* If-conversion of the branches in bitwise checksums.
 *
 * A checksum that is computed bit by bit branches on every bit, and so has a path for each message.
 * With selects in place of the branches it is one term, which the solver can invert. */
#ifndef PW_LANG_C_PASSES_IF_CONVERSION_H
#define PW_LANG_C_PASSES_IF_CONVERSION_H

#include <llvm-c/Types.h>

/* Converts each branch that tests a mask, if its sides have only bitwise operations, with at least
 * one exclusive or. Comes after locals are moved to registers. */
void pw_c_if_convert(LLVMModuleRef module);

#endif
