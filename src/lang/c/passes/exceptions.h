/* Lowers C++ exceptions to plain calls and branches, so that neither the interpreter nor a native
 * build needs an unwinder.
 *
 * A throw sets a variable and returns. After each call that may throw, the caller tests it, and
 * goes to its landing pad or returns too. A call with handlers also links them into a list, so
 * that a throw knows at once if nothing will catch it. abi/unwinding.h has the names, and
 * runtime/c/cxx/unwinding.c the rest. */
#ifndef PW_LANG_C_PASSES_EXCEPTIONS_H
#define PW_LANG_C_PASSES_EXCEPTIONS_H

#include "base/diagnostic.h"

#include <llvm-c/Types.h>

/* Comes after the entry is generated, and what it cannot reach is dropped. */
bool pw_c_lower_exceptions(LLVMModuleRef module, pw_error *error);

#endif
