/* Turns one of the user's files, C or bitcode, into a module. */
#ifndef PW_LANG_C_LOAD_COMPILE_H
#define PW_LANG_C_LOAD_COMPILE_H

#include "explore/target.h"
#include "lang/c/clang.h"

#include <llvm-c/Types.h>

typedef struct pw_c_compiler {
  const pw_target_request *request;
  LLVMContextRef context;
  char *folder, *prelude;
} pw_c_compiler;

/* Functions named in `wanted`, which are C identifiers, are compiled even if they are static and
 * unused; each module refers to them all. Either way the caller closes the compiler. */
bool pw_c_compiler_open(pw_c_compiler *compiler, const pw_target_request *request,
                        LLVMContextRef context, const pw_c_words *wanted, pw_error *error);
void pw_c_compiler_close(pw_c_compiler *compiler);

/* Whether the file's name says that it is .bc or .ll. */
bool pw_c_is_bitcode(const char *path);
/* `flag` is one more for clang, or NULL. The caller owns the module; NULL on bad input. */
LLVMModuleRef pw_c_compile(const pw_c_compiler *compiler, const char *path, const char *flag,
                           pw_error *error);

#endif
