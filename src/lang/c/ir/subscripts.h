/* Finds the subscripts of arrays inside structures, which an index can overrun without leaving its
 * object. */
#ifndef PW_LANG_C_IR_SUBSCRIPTS_H
#define PW_LANG_C_IR_SUBSCRIPTS_H

#include <llvm-c/Core.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct pw_c_subscript {
  LLVMValueRef index; /* must be less than `count` */
  uint64_t count;
} pw_c_subscript;

/* The type that an address computation starts from. */
LLVMTypeRef pw_c_pointed_type(LLVMValueRef element);
/* Follows the address of a load or a store back to its next subscript of a member array, if it has
 * one in the same block. A last member is left out, since it may stand for a longer array. */
bool pw_c_next_subscript(LLVMValueRef *address, pw_c_subscript *bound);

#endif
