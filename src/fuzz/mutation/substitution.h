/* Input-to-state correspondence, as in Redqueen: where one operand of a failed comparison stands in
 * the input, the other is written in its place. */
#ifndef PW_FUZZ_MUTATION_SUBSTITUTION_H
#define PW_FUZZ_MUTATION_SUBSTITUTION_H

#include "fuzz/mutation/mutant.h"

typedef struct pw_substitution {
  size_t field, at, removed;
  size_t size;
  uint8_t bytes[PW_MOST_OPERAND_BYTES];
} pw_substitution;

typedef PW_VECTOR(pw_substitution) pw_substitutions;

/* Appends up to `most` for each way to write an operand: as it is, and a number also in the other
 * order of bytes and as text. */
void pw_substitutions_find(const pw_case *input, const pw_comparison *comparison, size_t most,
                           pw_substitutions *found);
/* The mutant is a copy of the case in which it was found. */
void pw_substitution_apply(const pw_substitution *substitution, pw_mutant *mutant);

#endif
