/* Concrete values of every sort, and what the operators do to them. */
#ifndef PW_TERM_VALUE_H
#define PW_TERM_VALUE_H

#include "term/term.h"

/* `bits` is as pw_term_constant takes it. If that is not the whole value, `high` is the integer
 * constant that holds the value shifted right by 64, and must be kept through a sweep. Equal values
 * have equal members. */
typedef struct pw_value {
  uint64_t bits;
  pw_term high;
} pw_value;

/* The part of `bits` that a value of this sort may use. */
static inline uint64_t pw_sort_mask(pw_sort sort) {
  if (sort >= 64) return sort == PW_SORT_FLOAT ? UINT32_MAX : UINT64_MAX;
  return sort ? ((uint64_t)1 << sort) - 1 : 1;
}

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

/* A float becomes a bit-vector as in clang's code for x86-64. If it is at least `low`
 * and less than `limit`, the result is the low bits of its whole part; otherwise they are those of
 * `low`, the least number of `width` bits. At 128 bits real programs call a library, and libraries
 * differ. An unbounded integer gets 0 for NaN and the infinities. */
typedef struct pw_conversion {
  unsigned width;
  double low, limit;
} pw_conversion;

pw_conversion pw_value_conversion(const pw_node *node);

/* The node's value, given those of its operands. Not for constants and variables. */
pw_value pw_value_apply(pw_terms *terms, const pw_node *node, const pw_value *operands);
/* The same for `count` sets of operands, where every value fits in `bits`. */
void pw_value_apply_many(pw_terms *terms, const pw_node *node, const uint64_t *const *operands,
                         size_t count, uint64_t *results);
/* The parts of pw_value_apply that deal in unbounded integers, and in floats. */
pw_value pw_value_apply_integer(pw_terms *terms, const pw_node *node, const pw_value *operands);
pw_value pw_value_apply_float(pw_terms *terms, const pw_node *node, const pw_value *operands);

#endif
