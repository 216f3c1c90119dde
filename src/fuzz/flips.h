/* The solver's side of hybrid fuzzing, as in QSYM: along the concolic trace of a seed, it flips
 * only the questions that mutation has not.
 *
 * Those are edges that no run has taken, checks that may fail, branches that have no counter, and
 * roadblocks: edges that havoc did not pass by itself, which are sought again in each calling
 * context and at each repetition. A flip that fails is tried again ever more seldom. A wrong
 * checksum is mended in every seed. */
#ifndef PW_FUZZ_FLIPS_H
#define PW_FUZZ_FLIPS_H

#include "fuzz/detours.h"

/* A solved case whose gain no counter can show, to be traced from a position on, as in SAGE. */
typedef struct pw_sequel {
  pw_text input;
  size_t position;
} pw_sequel;

typedef PW_VECTOR(pw_sequel) pw_sequels;

/* Solves the tracer's last path, which was symbolic, from this position on. The cases go to the
 * campaign, and some to `sequels` too; a seed that is stuck goes to `detours`. The tracer must run
 * again before its path is of any use. Gives how many traces have met the rarest edge that was left
 * to flip, or UINT32_MAX for none. */
uint32_t pw_flips_solve(pw_tracer *tracer, size_t position, pw_random *random, pw_sequels *sequels,
                        pw_detours *detours);
void pw_sequels_free(pw_sequels *sequels);

#endif
