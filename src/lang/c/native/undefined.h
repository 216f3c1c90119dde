/* The conditions under which an instruction's behaviour is undefined, where a sanitizer of
 * addresses would not notice. */
#ifndef PW_LANG_C_NATIVE_UNDEFINED_H
#define PW_LANG_C_NATIVE_UNDEFINED_H

#include "explore/target/outcome.h"

#include <llvm-c/Types.h>

typedef struct pw_c_undefined {
  LLVMBuilderRef builder; /* stands just before the instruction */
  LLVMModuleRef scratch;  /* see pw_c_has_nsw */
  void (*fail_if)(void *context, LLVMValueRef instruction, LLVMValueRef condition, pw_end fault);
  void *context;
} pw_c_undefined;

/* Builds each condition, and passes it on: signed overflow, a bad divisor or shift, and a subscript
 * that leaves a member array. */
void pw_c_check_undefined(pw_c_undefined *checks, LLVMValueRef instruction);
/* The address that a load, a store or an atomic operation touches; else NULL. */
LLVMValueRef pw_c_accessed_address(LLVMValueRef instruction);

#endif
