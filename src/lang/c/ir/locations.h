/* Marks a branch with the location that lowering gave it, so that a copy of the module can tell
 * which of the interpreter's questions each of its edges answers. */
#ifndef PW_LANG_C_IR_LOCATIONS_H
#define PW_LANG_C_IR_LOCATIONS_H

#include <llvm-c/Types.h>
#include <stdint.h>

void pw_c_mark_location(LLVMValueRef instruction, uint32_t location);
/* 0 if it has none. */
uint32_t pw_c_location_of(LLVMValueRef instruction);

#endif
