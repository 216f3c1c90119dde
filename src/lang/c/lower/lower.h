/* Lowers an LLVM module, once, to the register bytecode that machines run.
 *
 * The module defines `void __pw_entry(void **inputs, long n)`, which makes the call. inputs[k]
 * points to an object of exactly the size of the k-th declared input, with one more NUL byte if it
 * is `terminated`. Nothing else is run: the entry calls any constructors. */
#ifndef PW_LANG_C_LOWER_LOWER_H
#define PW_LANG_C_LOWER_LOWER_H

#include "explore/target/target.h"

#include <llvm-c/Types.h>

#define PW_C_ENTRY "__pw_entry"
/* The string attribute on functions of the libc. Places and profiles look past their frames. */
#define PW_C_LIBRARY_ATTRIBUTE "pathwise-library"

typedef struct pw_c_program pw_c_program;

/* Lowers what the entry can reach. Whatever is unsupported is reported only by
 * a path that comes to it. The module is not changed, and the program does not refer to it. NULL if
 * time runs out, there is no entry, or the module is not for a 64-bit little-endian machine. */
pw_c_program *pw_c_lower(LLVMModuleRef module, const pw_target_request *request, pw_error *error);
/* Where a site is. Its file is NULL if that is in the libc. */
pw_place pw_c_program_locate(const pw_c_program *program, pw_site site);
void pw_c_program_free(pw_c_program *program);

#endif
