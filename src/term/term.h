/* Building and reading symbolic terms: a hash-consed expression DAG.
 *
 * Builders fold constants and simplify, so the result's operator may differ from the one asked for.
 * The shape of a result never depends on handle numbers: constants go to the right of a commutative
 * operator, other operands stay in the order given, and sums are not flattened. Terms may be
 * millions of levels deep, so nothing recurses over one without a cap. */
#ifndef PW_TERM_TERM_H
#define PW_TERM_TERM_H

#include "term/node.h"

#include <gmp.h>

/* ---- Building ---- */

static inline pw_term pw_term_bool(bool value) { return value ? PW_TRUE : PW_FALSE; }
/* A constant from 64 bits: cut or zero-extended to a bit-vector, read as int64_t for an integer,
 * and as IEEE bits of the sort's own width for a float. */
pw_term pw_term_constant(pw_terms *terms, pw_sort sort, uint64_t bits);
pw_term pw_term_wide(pw_terms *terms, pw_sort sort, pw_wide bits);
pw_term pw_term_integer(pw_terms *terms, const mpz_t value);
/* The variable of this sort that the pair names. A declared input is a group, and its elements are
 * the indexes. */
pw_term pw_term_variable(pw_terms *terms, pw_sort sort, uint32_t group, uint32_t index);
pw_term pw_term_unary(pw_terms *terms, pw_op op, pw_term operand);
pw_term pw_term_binary(pw_terms *terms, pw_op op, pw_term left, pw_term right);
pw_term pw_term_convert(pw_terms *terms, pw_op op, pw_sort to, pw_term operand);
/* Bits low..low+width-1. Adjacent extracts of one term concatenate back to it. */
pw_term pw_term_extract(pw_terms *terms, pw_term operand, unsigned low, unsigned width);
pw_term pw_term_if(pw_terms *terms, pw_term condition, pw_term then, pw_term otherwise);
/* `index` is an unsigned bit-vector of any width. */
pw_term pw_term_lookup(pw_terms *terms, pw_table table, pw_term index);

static inline pw_term pw_term_not(pw_terms *terms, pw_term condition) {
  return pw_term_unary(terms, PW_OP_NOT, condition);
}

/* ---- Reading ---- */

/* A term taken apart. `detail` is the first bit of an extract, or the table of a lookup. */
typedef struct pw_term_view {
  pw_op op;
  pw_sort sort;
  pw_term operands[3];
  uint32_t detail;
  uint32_t group, index; /* of a variable */
} pw_term_view;

pw_term_view pw_term_open(const pw_terms *terms, pw_term term);
/* Builds what the view describes, whose operands may have been replaced. Not for constants. */
pw_term pw_term_rebuild(pw_terms *terms, const pw_term_view *view);
pw_wide pw_term_wide_bits(const pw_terms *terms, pw_term constant);
void pw_term_get_integer(const pw_terms *terms, pw_term constant, mpz_t value);

#endif
