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
  pw_names token_bytes;
} pw_c_fuzz_build;

/* Builds a copy of the lowered module in a temporary folder, which lasts until it is freed. */
pw_c_fuzz_build *pw_c_fuzz_build_new(LLVMModuleRef module, const pw_budget *budget,
                                     pw_error *error);
void pw_c_fuzz_build_free(pw_c_fuzz_build *build);

#endif
