/* Seeded random terms and values of every sort. */
#ifndef PW_TESTS_SUPPORT_RANDOM_TERMS_H
#define PW_TESTS_SUPPORT_RANDOM_TERMS_H

#include "base/random.h"
#include "term/value.h"

enum { RANDOM_VARIABLES = 2 }; /* of each sort, in a group named after the sort */

typedef struct term_source {
  pw_terms *terms;
  pw_random random;
  const pw_sort *sorts; /* those that operands may have; it must hold a bit-vector */
  size_t sort_count;
} term_source;

/* One expression, built without any simplification, and by the public builders. */
typedef struct term_pair {
  pw_term raw, simple;
} term_pair;

unsigned random_below(term_source *source, unsigned bound);
/* Favours the values at which things go wrong. */
pw_term random_constant(term_source *source, pw_sort sort);
term_pair random_term(term_source *source, pw_sort sort, unsigned depth);

#endif
