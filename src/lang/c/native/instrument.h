/* Readies a module to be built natively: it counts its own cost, and can have no effects. */
#ifndef PW_LANG_C_NATIVE_INSTRUMENT_H
#define PW_LANG_C_NATIVE_INSTRUMENT_H

#include "explore/target/target.h"

#include <llvm-c/Types.h>

/* The places of the user's calls, by site number less one. */
typedef struct pw_c_sites {
  pw_names files;
  PW_VECTOR(pw_place) places;
} pw_c_sites;

/* The number of the instruction's place, which is added; or 0 if it has none. */
uint64_t pw_c_add_site(pw_c_sites *sites, LLVMValueRef instruction);
/* Defines a variable of 64 bits that the driver uses too. */
LLVMValueRef pw_c_add_shared_word(LLVMModuleRef module, const char *name);

/* How the names of the driver's checks start. */
#define PW_C_CHECK_PREFIX "__pw_check_"

/* In place of counters: marks every function for AddressSanitizer, checks arithmetic, and before
 * whatever may fail stores its number in `__pw_site`. */
void pw_c_instrument_for_asan(LLVMModuleRef module, pw_c_sites *sites);
/* Likewise marks functions for MemorySanitizer, and has it check what the interpreter does. */
void pw_c_instrument_for_msan(LLVMModuleRef module, pw_c_sites *sites);
/* Once a callback has returned, a fault in the libc is again its caller's. The builder stands just
 * before the call. */
void pw_c_keep_site(LLVMBuilderRef builder, LLVMValueRef site, LLVMValueRef callback);
/* Makes each operand that is `undef` zero, as it is in the interpreter. */
void pw_c_define_operands(LLVMValueRef instruction);
/* Adds the cost of cost.h to the variable `__pw_cost`, but for what the driver's primitives add
 * themselves. Before each call that may end the run, stores its number in `__pw_site`. */
void pw_c_add_counters(LLVMModuleRef module, const pw_cost *cost, pw_c_sites *sites);
/* Binds primitives to the driver's, and has every other undefined function or variable, and inline
 * assembly, end the run as unsupported. Takes away what lets code generation assume that behaviour
 * is defined. Comes after the counters, which must see the module as the interpreter does. */
void pw_c_confine(LLVMModuleRef module);

/* Whether the instruction uses the address of a variable that nothing defines; if so, which. */
LLVMValueRef pw_c_undefined_variable(LLVMValueRef instruction);

#endif
