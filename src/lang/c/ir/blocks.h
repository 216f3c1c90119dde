/* Edits to blocks and calls for which LLVM's C API has no function of its own. */
#ifndef PW_LANG_C_IR_BLOCKS_H
#define PW_LANG_C_IR_BLOCKS_H

#include <llvm-c/Types.h>

/* Moves all that comes before the instruction to a new block, which takes the old one's entries.
 * Leaves the builder at the end of the new block, which has no terminator yet. */
void pw_c_split_before(LLVMBuilderRef builder, LLVMValueRef instruction);
/* Empties the blocks that nothing leads to, and deletes those that no phi names. */
void pw_c_remove_unreachable(LLVMValueRef function);
/* Builds a plain call with the callee, the arguments and the attributes of an invoke. */
LLVMValueRef pw_c_build_call_like(LLVMBuilderRef builder, LLVMValueRef invoke);
/* Erases the instruction. Its uses, if it has any, take the value. */
void pw_c_replace_instruction(LLVMValueRef instruction, LLVMValueRef value);

#endif
