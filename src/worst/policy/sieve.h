/* Finds keys of one slot by evaluating the hash on many at a time. A hash that mixes well is hard
 * to solve, but a table has few slots, so trying keys is then far quicker. */
#ifndef PW_WORST_POLICY_SIEVE_H
#define PW_WORST_POLICY_SIEVE_H

#include "base/random.h"
#include "term/columns.h"
#include "worst/policy/slot.h"

typedef struct pw_sieve {
  pw_executor *executor;
  const pw_inputs *inputs;
  const pw_slot *slot;
  pw_dag dag;
  PW_VECTOR(uint32_t) roots;
  pw_column *columns; /* by node; NULL if the hash needs more than 64 bits */
  pw_column *keys;    /* by element of the key */
  uint64_t passed;    /* the lanes whose keys are yet to be taken */
} pw_sieve;

/* It borrows all three. Scalars keep the values that the inputs have. */
pw_sieve pw_sieve_new(pw_executor *executor, const pw_inputs *inputs, const pw_slot *slot);
/* Gives a key that meets the slot's conditions, if PW_LANES tries find one. It may come again. */
bool pw_sieve_next(pw_sieve *sieve, pw_random *random, uint64_t *key);
void pw_sieve_free(pw_sieve *sieve);

#endif
