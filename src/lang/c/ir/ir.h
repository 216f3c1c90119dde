/* Small conveniences over LLVM's C API, which work alike with typed and opaque pointers. */
#ifndef PW_LANG_C_IR_IR_H
#define PW_LANG_C_IR_IR_H

#include "base/budget.h"
#include "base/diagnostic.h"
#include "base/vector.h"

#include <llvm-c/Core.h>

typedef PW_VECTOR(LLVMValueRef) pw_c_ir_functions;

#define PW_C_EACH_FUNCTION(function, module)                                                       \
  for (LLVMValueRef function = LLVMGetFirstFunction(module); (function);                           \
       (function) = LLVMGetNextFunction(function))

/* The body must not remove the instruction in hand. */
#define PW_C_EACH_INSTRUCTION(at, function)                                                        \
  for (LLVMValueRef at = pw_c_ir_first_in(LLVMGetFirstBasicBlock(function)); (at);                 \
       (at) = pw_c_ir_next(at))

/* NULL for no block. */
LLVMValueRef pw_c_ir_first_in(LLVMBasicBlockRef block);
/* The next instruction of the same function, or NULL. */
LLVMValueRef pw_c_ir_next(LLVMValueRef instruction);

bool pw_c_ir_has_one_use(LLVMValueRef value);

/* Owned by the value; empty if it has none. */
const char *pw_c_ir_name(LLVMValueRef value);
void pw_c_ir_rename(LLVMValueRef value, const char *name);
bool pw_c_ir_is_static(LLVMValueRef global);
void pw_c_ir_mark_library(LLVMValueRef function);
bool pw_c_ir_is_library(LLVMValueRef function);
/* Whether the call, in the library, may run the user's code. */
bool pw_c_ir_calls_back(LLVMValueRef call);
/* Whether it is the entry, its wrapper or one of their builders, whose work costs nothing. */
bool pw_c_ir_makes_arguments(LLVMValueRef function);
/* Whether the function only serves the call: one of those, or the libc's own allocator.
 * The blocks that it takes are not the program's. */
bool pw_c_ir_is_harness(LLVMValueRef function);
void pw_c_ir_mark_optimised(LLVMValueRef function);
bool pw_c_ir_is_optimised(LLVMValueRef function);
/* Whether this is a select that the user wrote as a branch. Even unoptimised, clang makes one of
 * `x ? 3 : 4`, and gives it the name PW_C_CONDITIONAL. */
bool pw_c_ir_is_conditional(LLVMValueRef instruction);
#define PW_C_CONDITIONAL "cond"
unsigned pw_c_ir_attribute_kind(const char *name);
bool pw_c_ir_has_attribute(LLVMValueRef function, const char *name);
void pw_c_ir_add_attribute(LLVMValueRef function, const char *name);
void pw_c_ir_remove_attribute(LLVMValueRef function, const char *name);
/* Whether it is a call of an intrinsic whose name starts so. */
bool pw_c_ir_calls_intrinsic(LLVMValueRef instruction, const char *prefix);
/* Builds a call of the intrinsic, in its form for the type of the first operand. */
LLVMValueRef pw_c_ir_call_intrinsic(LLVMBuilderRef builder, const char *name,
                                    LLVMValueRef *operands, unsigned count);
/* The value under any constant casts. */
LLVMValueRef pw_c_ir_uncast(LLVMValueRef value);
/* What is called, under any constant casts and aliases. */
LLVMValueRef pw_c_ir_callee(LLVMValueRef call);
LLVMValueRef pw_c_ir_function_of(LLVMValueRef instruction);

/* Calls `visit` on each function, variable and alias, whether defined or only declared. */
void pw_c_ir_visit_globals(LLVMModuleRef module, void (*visit)(LLVMValueRef global, void *context),
                           void *context);
/* The function, variable or alias of this name; or NULL. */
LLVMValueRef pw_c_ir_find_global(LLVMModuleRef module, const char *name);
/* Whether the function is a definition that its source calls `name`. Linking adds a number to the
 * name of a static function that clashes. A name in C++ is qualified, as in "ns::parse". */
bool pw_c_ir_defines(LLVMValueRef function, const char *name);
/* The definition of exactly this name, else the first that had it before linking; or NULL. */
LLVMValueRef pw_c_ir_find_definition(LLVMModuleRef module, const char *name);

/* Adds the function, and those of the program's own that it refers to, at any remove. */
void pw_c_ir_list_reached(LLVMValueRef function, pw_c_ir_functions *reached);

/* For between steps that take long on a large module, and cannot be interrupted. */
bool pw_c_has_time(const pw_budget *budget, pw_error *error);
/* Runs a pipeline written as for `opt -passes`. */
bool pw_c_ir_run_passes(LLVMModuleRef module, const char *passes, pw_error *error);

#endif
