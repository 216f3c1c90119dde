/* Turns an instrumented module and a driver into a program. */
#ifndef PW_LANG_C_NATIVE_COMPILE_H
#define PW_LANG_C_NATIVE_COMPILE_H

#include "base/budget.h"
#include "base/diagnostic.h"

#include <llvm-c/Types.h>

typedef struct pw_c_recipe {
  const char *const *flags;    /* clang's; NULL-terminated */
  const unsigned char *driver; /* an object file */
  size_t driver_size;
  bool needs_sanitizer; /* it links one of clang's runtimes */
} pw_c_recipe;

/* The name of the program in its folder. */
#define PW_C_PROGRAM_NAME "program"

/* A module's copies share its context, which LLVM does not guard. So builds on several threads each
 * hold this lock while they have a copy. */
void pw_c_lock_modules(void);
void pw_c_unlock_modules(void);

/* Builds the program in an existing folder. The module has been confined. The caller holds the
 * lock, which is let go while clang runs. */
bool pw_c_compile_program(LLVMModuleRef module, const pw_c_recipe *recipe, const char *folder,
                          const pw_budget *budget, pw_error *error);

#endif
