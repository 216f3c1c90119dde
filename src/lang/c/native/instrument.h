/* What the three instrumentations of a native build share: numbered places, and the variables of
 * the driver. */
#ifndef PW_LANG_C_NATIVE_INSTRUMENT_H
#define PW_LANG_C_NATIVE_INSTRUMENT_H

#include "explore/target/target.h"

#include <llvm-c/Types.h>

/* The places at which a native run may end. The run reports one by its index plus 1. */
typedef struct pw_c_place_table {
  pw_names files;
  PW_VECTOR(pw_place) places;
} pw_c_place_table;

/* The number of the instruction's place, which is added; or 0 if it has none. */
uint64_t pw_c_number_place(pw_c_place_table *table, LLVMValueRef instruction);
/* Defines a variable of 64 bits that the driver uses too. */
LLVMValueRef pw_c_add_shared_word(LLVMModuleRef module, const char *name);

/* How the names of the driver's checks start. */
#define PW_C_CHECK_PREFIX "__pw_check_"

/* Once a callback has returned, a fault in the libc is again its caller's. The builder stands just
 * before the call. */
void pw_c_keep_place(LLVMBuilderRef builder, LLVMValueRef place_number, LLVMValueRef callback);
/* Stores the instruction's result where no compiler may leave it out. */
void pw_c_keep_result(LLVMBuilderRef builder, LLVMValueRef instruction);
/* Makes each operand that is `undef` zero, as it is in the interpreter. */
void pw_c_define_operands(LLVMValueRef instruction);

#endif
