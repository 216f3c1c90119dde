/* Poison tracking for optimised code.
 *
 * An optimiser runs arithmetic before it knows that the result is wanted. An overflow or a long
 * shift then gives poison, which is a fault only if it reaches a branch, an address, a store, a
 * call or a return. So a Boolean flag is computed beside each value that may be poison. */
#ifndef PW_LANG_C_PASSES_POISON_H
#define PW_LANG_C_PASSES_POISON_H

#include <llvm-c/Types.h>

/* In functions that are marked as optimised, leaves alone the arithmetic whose result is sure to be
 * wanted. The rest cannot fail afterwards; __pw_poisoned is called where its result is used, unless
 * that is far away or in a vector. */
void pw_c_defer_poison(LLVMModuleRef module);

#endif
