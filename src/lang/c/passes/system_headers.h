/* Tells the user's code from what the headers of the C++ library, and clang's own, have left in the
 * same files. Any other library's headers, wherever they are installed, may be what is under test.
 */
#ifndef PW_LANG_C_PASSES_SYSTEM_HEADERS_H
#define PW_LANG_C_PASSES_SYSTEM_HEADERS_H

#include "base/diagnostic.h"

#include <llvm-c/Types.h>

/* Marks their functions as the library's, and moves their inlined code to the user's lines. */
void pw_c_mark_system_headers(LLVMModuleRef module);
bool pw_c_is_from_system_header(LLVMValueRef function);
/* Then inlines their functions into one another, and moves their locals to registers. Unoptimised,
 * one step of an iterator is several calls. The user's code stays as it is. */
bool pw_c_flatten_system_headers(LLVMModuleRef module, pw_error *error);

#endif
