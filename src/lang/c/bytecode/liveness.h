/* Live-variable analysis, by backward iteration to a fixed point: which registers an instruction,
 * or one after it, may still read. */
#ifndef PW_LANG_C_BYTECODE_LIVENESS_H
#define PW_LANG_C_BYTECODE_LIVENESS_H

#include "lang/c/bytecode/program.h"

typedef struct pw_c_liveness {
  uint32_t first, count; /* the function's instructions */
  size_t words;          /* in each set */
  uint64_t sets[];       /* a bit for each register, by instruction */
} pw_c_liveness;

/* Released with free(). For a function too large to analyse, `count` is 0. */
pw_c_liveness *pw_c_liveness_new(const pw_c_program *program, const pw_c_function *function);

/* The set on entry to an instruction of the program, or NULL if it is not known. */
static inline const uint64_t *pw_c_liveness_at(const pw_c_liveness *liveness, size_t instruction) {
  size_t index = instruction - liveness->first;
  return index < liveness->count ? liveness->sets + index * liveness->words : NULL;
}

#endif
