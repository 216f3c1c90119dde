/* Infers the call that a bare function name most likely means, from the types and names of its
 * parameters. */
#ifndef PW_LANG_C_ENTRY_INFER_H
#define PW_LANG_C_ENTRY_INFER_H

#include "base/diagnostic.h"
#include "base/text.h"
#include "explore/call/sizes.h"
#include "lang/c/entry/lengths.h"
#include "lang/c/signature/signature.h"

/* What is known besides the signature. */
typedef struct pw_c_hints {
  LLVMValueRef function;
  const pw_names *paths; /* the parameters that get files */
  pw_named_sizes *sizes; /* which parameters of those names take; or NULL */
  bool varies;           /* every length up to n is wanted, and not only n */
} pw_c_hints;

/* Writes the call into an empty text. A pointer is an array of n, or a string if it points to
 * characters and no length follows; a length is n; the bounds of a range are 0 and n-1; any other
 * scalar is an input. A structure is a compound literal whose members follow the same rules. One
 * that points to its own type starts a list or a tree of n nodes. Fails if a parameter is none of
 * these. Fills in `varying`, which is empty. */
bool pw_c_infer_call(const char *function, const pw_c_signature *signature, const pw_c_hints *hints,
                     pw_text *call, pw_c_varying *varying, pw_error *error);

#endif
