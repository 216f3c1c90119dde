/* Infers the call that a bare function name most likely means, from the types and names of its
 * parameters. */
#ifndef PW_LANG_C_ENTRY_INFER_H
#define PW_LANG_C_ENTRY_INFER_H

#include "base/diagnostic.h"
#include "base/text.h"
#include "lang/c/entry/lengths.h"
#include "lang/c/entry/signature.h"

/* Appends the call. A pointer is an array of n, or a string if it points to characters and no
 * length follows; a length is n; the bounds of a range are 0 and n-1; any other scalar is an input.
 * A structure is a compound literal whose members follow the same rules. Fails if a parameter is
 * none of these. Adds to `varying` the inputs that could as well be shorter than n. The parameters
 * named in `paths` get files. */
bool pw_c_infer_call(const char *function, const pw_c_signature *signature, const pw_names *paths,
                     pw_text *call, pw_c_varying *varying, pw_error *error);

#endif
