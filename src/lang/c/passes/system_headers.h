/* Tells the user's code from what the headers of the C++ library, and clang's own, have left in the
 * same files. Any other library's headers, wherever they are installed, may be what is under test.
 */
#ifndef PW_LANG_C_PASSES_SYSTEM_HEADERS_H
#define PW_LANG_C_PASSES_SYSTEM_HEADERS_H

#include <llvm-c/Types.h>

/* Marks their functions as the library's, and moves their inlined code to the user's lines. */
void pw_c_mark_system_headers(LLVMModuleRef module);

#endif
