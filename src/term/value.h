/* Concrete values of every sort.
 *
 * A value of more than 64 bits is a chain of constant nodes, 64 bits to each, so that it is
 * interned and collected like any other term. */
#ifndef PW_TERM_VALUE_H
#define PW_TERM_VALUE_H

#include "term/term.h"

/* `bits` has the form that pw_term_constant takes. If that is not the whole value, `high` is the
 * integer constant that holds the value shifted right by 64, and must be kept through a sweep.
 * Equal values have equal members. */
typedef struct pw_value {
  uint64_t bits;
  pw_term high;
} pw_value;

static inline pw_wide pw_wide_mask(unsigned width) {
  return width >= PW_MAX_WIDTH ? ~(pw_wide)0 : ((pw_wide)1 << width) - 1;
}

/* The low `width` bits, 1..64 of them, as a signed number. */
static inline int64_t pw_bits_signed(uint64_t bits, unsigned width) {
  return (int64_t)(bits << (64 - width)) >> (64 - width);
}

static inline pw_value pw_node_value(const pw_node *constant) {
  return (pw_value){(uint64_t)constant->words[1] << 32 | constant->words[0], constant->words[2]};
}

static inline pw_value pw_value_of(const pw_terms *terms, pw_term constant) {
  return pw_node_value(&pw_terms_peek(terms)->nodes[constant]);
}

pw_term pw_value_term(pw_terms *terms, pw_sort sort, pw_value value);
pw_value pw_value_from_wide(pw_terms *terms, pw_sort sort, pw_wide bits);
pw_wide pw_value_wide(const pw_terms *terms, pw_value value);
pw_value pw_value_from_integer(pw_terms *terms, const mpz_t number);
/* Bit-vectors are read as unsigned. */
void pw_value_get_integer(const pw_terms *terms, pw_sort sort, pw_value value, mpz_t number);
/* The same number in decimal, which the caller frees. */
char *pw_value_digits(const pw_terms *terms, pw_sort sort, pw_value value);
/* Rounds to the sort. */
pw_value pw_value_from_real(pw_sort sort, double real);
double pw_value_real(pw_sort sort, pw_value value);

#endif
