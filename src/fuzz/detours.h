/* Other ways to a branch behind a checksum that a seed's own path does not let the solver flip.
 *
 * A compressed stream may give the wanted byte as a copy of an earlier one, for example. A detour
 * replaces a few bytes of the seed at random, and its trace is steered: through each checksum, and
 * then along the seed's route, which is its answers from the first checksum on. So the edit need
 * only change the stream's structure, and the solver puts its content right. */
#ifndef PW_FUZZ_DETOURS_H
#define PW_FUZZ_DETOURS_H

#include "fuzz/tracer.h"

typedef struct pw_stuck_seed {
  pw_text input;
  pw_map route;  /* from a step, which is one asking of a branch, to its answer */
  uint64_t goal; /* the last step */
  size_t left;   /* detours yet to be tried */
} pw_stuck_seed;

/* Zeroed is empty. */
typedef PW_VECTOR(pw_stuck_seed) pw_detours;

/* Copies the tracer's last case, if the question at this position is a branch behind a checksum.
 * If many are waiting, it replaces the one that has had the most detours. */
void pw_detours_add(pw_detours *detours, const pw_tracer *tracer, size_t position);
/* Traces a detour of one of the cases, of which there must be some. True if it took the branch's
 * other side; the case is then the solver's model. */
bool pw_detours_try(pw_detours *detours, pw_tracer *tracer, pw_random *random,
                    const pw_budget *budget);
void pw_detours_free(pw_detours *detours);

#endif
