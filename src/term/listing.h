/* Terms laid out flat, operands first: the form in which they are printed, translated and run many
 * times over. Terms that differ only in the names of their variables have the same steps. */
#ifndef PW_TERM_LISTING_H
#define PW_TERM_LISTING_H

#include "base/vector.h"
#include "term/value.h"

/* A zeroed listing is empty. It must be cleared after a sweep. */
typedef struct pw_listing {
  /* Operands are positions in `steps`. A variable's first word is its position in `variables`. */
  PW_VECTOR(pw_node) steps;
  PW_VECTOR(pw_term) sources; /* the term of each step */
  PW_VECTOR(pw_term) variables;
  PW_VECTOR(uint32_t) positions; /* by handle; believed only if `sources` agrees */
  PW_VECTOR(pw_term) pending;
} pw_listing;

/* Appends the steps that the term needs and the listing lacks, and returns the term's position. */
uint32_t pw_listing_add(pw_listing *listing, const pw_terms *terms, pw_term term);
/* Writes one more step past the last. With it the steps are a key that is good across sweeps,
 * though they may hold handles of large constants. */
void pw_listing_seal(pw_listing *listing, const pw_terms *terms);
/* Fills in a value for each step, given one for each variable. */
void pw_listing_run(const pw_listing *listing, pw_terms *terms, const pw_value *variables,
                    pw_value *values);
void pw_listing_clear(pw_listing *listing);
void pw_listing_free(pw_listing *listing);

#endif
