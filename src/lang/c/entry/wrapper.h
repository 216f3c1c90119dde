/* Turns a call whose arguments are any C into a function whose arguments are only inputs.
 *
 *   area(&(struct box){int w, .h = 2}, METRIC, &result)
 *
 * becomes a definition of `__pw_call(long n, int pathwise_w)`, to be compiled after the function's
 * own file, and the call `__pw_call(n, int w)`. */
#ifndef PW_LANG_C_ENTRY_WRAPPER_H
#define PW_LANG_C_ENTRY_WRAPPER_H

#include "base/text.h"
#include "lang/c/entry/binding.h"

/* Appends the definition and the call. `module` tells which names are the program's variables. */
bool pw_c_wrap_call(const pw_c_binding *binding, LLVMModuleRef module, bool is_cxx,
                    pw_text *definition, pw_text *call, pw_error *error);

#endif
