/* Lowers branches, switches and computed gotos. */
#ifndef PW_LANG_C_LOWER_CONTROL_H
#define PW_LANG_C_LOWER_CONTROL_H

#include "lang/c/lower/emit/lowering.h"

uint32_t pw_c_label_of(pw_c_lowering *lowering, LLVMBasicBlockRef block);
/* Whether the comparison is left for the branch that uses it to make. */
bool pw_c_fuses_with_branch(pw_c_lowering *lowering, LLVMValueRef comparison);
void pw_c_lower_branch(pw_c_lowering *lowering, LLVMValueRef instruction);
void pw_c_lower_switch(pw_c_lowering *lowering, LLVMValueRef instruction);

#endif
