/* Whether a program may behave differently if its heap blocks are more aligned than they must be.
 */
#ifndef PW_LANG_C_IR_POINTER_ROUNDING_H
#define PW_LANG_C_IR_POINTER_ROUNDING_H

#include <llvm-c/Types.h>
#include <stdbool.h>

/* Whether the instruction looks like part of rounding a pointer: it makes an integer of one, which
 * is then masked or divided beyond malloc's alignment, or makes a pointer of what a call gave. */
bool pw_c_rounds_pointer(LLVMValueRef instruction);

#endif
