/* How the sides of a hybrid search share the time: each in proportion to what it has lately found.
 *
 * A find fades with the square of the time that its side has had, so what counts as late grows with
 * the run. The exhaustive search is also worth something for the chance that it completes. */
#ifndef PW_FUZZ_SHARES_H
#define PW_FUZZ_SHARES_H

#include <stdbool.h>

typedef enum pw_side {
  PW_SIDE_SEARCH,   /* exhaustive symbolic execution */
  PW_SIDE_MUTATION, /* batches of concrete runs */
  PW_SIDE_SOLVING,  /* flipping the branches of seeds */
  PW_SIDE_CHECKING, /* running seeds in the interpreter, whose checks are exact */
  PW_SIDE_COUNT
} pw_side;

/* Zeroed is fresh. */
typedef struct pw_shares {
  double seconds[PW_SIDE_COUNT];
  double finds[PW_SIDE_COUNT]; /* each times the square of its side's seconds at the time */
} pw_shares;

void pw_shares_credit(pw_shares *shares, pw_side side, double worth);
/* A side's recent finds. */
double pw_shares_yield(const pw_shares *shares, pw_side side);
/* Of the sides that have work, as bits, the one that is furthest behind its share. */
pw_side pw_shares_pick(const pw_shares *shares, unsigned ready, bool may_complete);

#endif
