/* When to put a query on unbounded integers to Z3 as one on bit-vectors. */
#ifndef PW_SOLVE_WORDS_H
#define PW_SOLVE_WORDS_H

#include "term/listing.h"

typedef enum pw_words_use {
  PW_WORDS_NEVER,
  PW_WORDS_LAST, /* it multiplies unknowns */
  PW_WORDS_FIRST /* it takes integers apart into bits */
} pw_words_use;

pw_words_use pw_words_judge(const pw_listing *listing);
/* Whether the roots plainly keep each integer variable to a signed word of this width. */
bool pw_words_suffice(const pw_listing *listing, const uint32_t *roots, size_t count,
                      unsigned width);

#endif
