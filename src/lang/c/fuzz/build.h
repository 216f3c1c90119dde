/* The program built natively for fuzzing: confined, with counters on its edges, and with
 * AddressSanitizer's checks on a runtime of our own. */
#ifndef PW_LANG_C_FUZZ_BUILD_H
#define PW_LANG_C_FUZZ_BUILD_H

#include "base/map.h"
#include "lang/c/fuzz/operands.h"

typedef struct pw_c_fuzz_build {
  char *folder;
  pw_text program; /* its path */
  pw_instrumentation counted;
  pw_c_logged_sites sites;
  pw_names texts; /* the bytes of tokens, and the names of files */
} pw_c_fuzz_build;

/* Builds a copy of the lowered module in a temporary folder, which lasts until it is freed. One
 * that measures also counts loops and the libc's work. */
pw_c_fuzz_build *pw_c_fuzz_build_new(LLVMModuleRef module, bool measures, const pw_budget *budget,
                                     pw_error *error);
void pw_c_fuzz_build_free(pw_c_fuzz_build *build);

#endif
