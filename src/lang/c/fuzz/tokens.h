/* Gathers a dictionary from the code: the numbers that each function compares with, and the short
 * strings that it can reach. */
#ifndef PW_LANG_C_FUZZ_TOKENS_H
#define PW_LANG_C_FUZZ_TOKENS_H

#include "base/map.h"
#include "explore/target/runner.h"

#include <llvm-c/Types.h>

typedef struct pw_c_gatherer {
  pw_tokens *tokens;
  pw_names *bytes; /* owns those of the tokens */
  /* Both are of the function in hand. */
  pw_map listed;  /* a number in `bytes` -> its token, plus 1 */
  pw_map visited; /* global variables */
} pw_c_gatherer;

/* Appends the function's tokens. */
void pw_c_gather_tokens(pw_c_gatherer *gatherer, LLVMValueRef function);
/* The token of a constant in the function that was gathered last, plus 1; or 0 for any other value.
 */
uint32_t pw_c_token_of(pw_c_gatherer *gatherer, LLVMValueRef value);
void pw_c_gatherer_free(pw_c_gatherer *gatherer);

#endif
