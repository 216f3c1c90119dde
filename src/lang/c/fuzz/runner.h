/* The pw_runner of C: a persistent child that runs the fuzzing build, and is started again if the
 * program brings it down. */
#ifndef PW_LANG_C_FUZZ_RUNNER_H
#define PW_LANG_C_FUZZ_RUNNER_H

#include "lang/c/fuzz/build.h"

/* Borrows the build. A run may have `memory` bytes of heap in use. */
pw_runner *pw_c_runner_new(const pw_c_fuzz_build *build, size_t memory);

#endif
