/* Joins the user's files, and what they need of the libc, into one module. */
#ifndef PW_LANG_C_LOAD_LINK_H
#define PW_LANG_C_LOAD_LINK_H

#include "explore/target.h"
#include "lang/c/clang.h"

#include <llvm-c/Types.h>

typedef struct pw_c_linked {
  LLVMContextRef context;
  LLVMModuleRef module;
  const char *home;    /* the file that defines the called function */
  bool has_other_main; /* another of the files defines main */
} pw_c_linked;

/* `wanted` names the functions to keep even if they are static and unused. The first is the one to
 * be called, and it is an error if no file defines it. Either way the caller frees `linked`. */
bool pw_c_link(const pw_target_request *request, const pw_c_words *wanted, pw_c_linked *linked,
               pw_error *error);
void pw_c_linked_free(pw_c_linked *linked);

#endif
