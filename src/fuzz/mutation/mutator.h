/* Mutates whole cases: a short stack of edits, each in one field and by that field's type. */
#ifndef PW_FUZZ_MUTATION_MUTATOR_H
#define PW_FUZZ_MUTATION_MUTATOR_H

#include "fuzz/mutation/draw.h"
#include "fuzz/mutation/havoc.h"
#include "fuzz/mutation/mutant.h"

/* Zeroed is ready, once its generators have been seeded. */
typedef struct pw_mutator {
  pw_havoc havoc;
  pw_draw draw;
  PW_VECTOR(pw_case) donors; /* other cases of the corpus, which are borrowed */
} pw_mutator;

void pw_mutator_mutate(pw_mutator *mutator, pw_mutant *mutant);
/* Likewise for the bytes of one field, which may grow to `most`. */
void pw_mutator_mutate_part(pw_mutator *mutator, size_t field, pw_text *bytes, size_t most);
void pw_mutator_free(pw_mutator *mutator);

#endif
