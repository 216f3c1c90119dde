/* Turns the user's files, C or bitcode, into modules. */
#ifndef PW_LANG_C_LOAD_COMPILE_H
#define PW_LANG_C_LOAD_COMPILE_H

#include "lang/c/load/bitcode_cache.h"
#include "lang/c/load/units.h"

#include <llvm-c/Types.h>

typedef struct pw_c_compiler {
  const pw_target_request *request;
  char *folder;
  pw_c_words wanted;
  pw_arena arena;
  pw_c_bitcode_cache *cache;
} pw_c_compiler;

/* The functions that the call names are `wanted`, and the one that it calls is last. A file whose
 * text has one of them refers to it, and keeps it even if it is static and unused. Other files are
 * compiled alike for every call. Either way the caller closes the compiler. */
bool pw_c_compiler_open(pw_c_compiler *compiler, const pw_target_request *request,
                        const pw_c_words *wanted, pw_error *error);
void pw_c_compiler_close(pw_c_compiler *compiler);
/* Writes klee/klee.h into an existing folder. */
bool pw_c_write_klee_header(const char *folder, pw_error *error);

/* Whether the file's name says that it is .bc or .ll. */
bool pw_c_is_bitcode(const char *path);
/* Gives each unit its bitcode or its failure, unless it has one, on several threads. */
void pw_c_compile_all(const pw_c_compiler *compiler, const pw_c_unit_list *units);
/* Replaces a source's bitcode with that of its text followed by the appendix. */
bool pw_c_compile_with(const pw_c_compiler *compiler, pw_c_unit *unit, const char *appendix,
                       pw_error *error);
/* Gives a compiled unit its module, unless it has one. False on bad input. */
bool pw_c_unit_parse(pw_c_unit *unit, LLVMContextRef context, pw_error *error);

#endif
