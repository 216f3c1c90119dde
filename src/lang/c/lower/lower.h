/* Lowers an LLVM module, once, to the register bytecode that machines run.
 *
 * Lowering starts at the module's PW_C_ENTRY, and follows a worklist of the functions and variables
 * that it refers to. The other files of this folder each translate a family of LLVM's instructions,
 * with the builder in emit/. */
#ifndef PW_LANG_C_LOWER_LOWER_H
#define PW_LANG_C_LOWER_LOWER_H

#include "explore/target/target.h"
#include "lang/c/bytecode/program.h"

#include <llvm-c/Types.h>

/* Lowers what the entry can reach. Whatever is unsupported is reported only by
 * a path that comes to it. The module is not changed, and the program does not refer to it. NULL if
 * time runs out, there is no entry, or the module is not for a 64-bit little-endian machine. */
pw_c_program *pw_c_lower(LLVMModuleRef module, const pw_target_request *request, pw_error *error);

#endif
