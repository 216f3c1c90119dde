/* Logic gates as clauses, by the Tseitin encoding, and arithmetic on words of them.
 *
 * Constants are folded, and equal gates are shared by structural hashing. A word is an array of
 * bits, lowest first. A result may be the same array as an operand. */
#ifndef PW_SOLVE_SAT_CIRCUIT_H
#define PW_SOLVE_SAT_CIRCUIT_H

#include "base/map.h"
#include "solve/sat/cdcl.h"

/* One wire of a circuit. Its negation is `bit ^ 1`. */
typedef pw_sat_literal pw_bit;

/* Once a circuit has this many gates it is full, and its further bits mean nothing. */
enum { PW_CIRCUIT_MOST_GATES = 1 << 17, PW_CIRCUIT_MOST_BITS = 2 * PW_MAX_WIDTH };

/* A zeroed circuit must be reset before use. */
typedef struct pw_circuit {
  pw_sat *sat;
  pw_map gates;
  bool is_full;
} pw_circuit;

void pw_circuit_reset(pw_circuit *circuit);
void pw_circuit_free(pw_circuit *circuit);

/* A free bit, which the SAT solver first tries with the value `guess`. */
pw_bit pw_circuit_input(pw_circuit *circuit, bool guess);
pw_bit pw_circuit_and(pw_circuit *circuit, pw_bit a, pw_bit b);
pw_bit pw_circuit_xor(pw_circuit *circuit, pw_bit a, pw_bit b);
pw_bit pw_circuit_if(pw_circuit *circuit, pw_bit condition, pw_bit then, pw_bit otherwise);

static inline pw_bit pw_circuit_or(pw_circuit *circuit, pw_bit a, pw_bit b) {
  return pw_circuit_and(circuit, a ^ 1, b ^ 1) ^ 1;
}

pw_bit pw_circuit_equal(pw_circuit *circuit, const pw_bit *a, const pw_bit *b, unsigned width);
pw_bit pw_circuit_less(pw_circuit *circuit, const pw_bit *a, const pw_bit *b, unsigned width,
                       bool is_signed);
/* a + b, or a - b where `subtracts` holds. Returns the carry. */
pw_bit pw_circuit_add(pw_circuit *circuit, const pw_bit *a, const pw_bit *b, pw_bit subtracts,
                      unsigned width, pw_bit *sum);
void pw_circuit_multiply(pw_circuit *circuit, const pw_bit *a, const pw_bit *b, unsigned width,
                         pw_bit *product);
/* One of the four operators that divide, with its meaning in SMT-LIB. */
void pw_circuit_divide(pw_circuit *circuit, pw_op op, const pw_bit *a, const pw_bit *b,
                       unsigned width, pw_bit *result);
/* Likewise one of the three shifts. */
void pw_circuit_shift(pw_circuit *circuit, pw_op op, const pw_bit *a, const pw_bit *b,
                      unsigned width, pw_bit *result);

/* How many of a word's bits are not mere copies of its sign. */
static inline unsigned pw_circuit_signed_width(const pw_bit *word, unsigned width) {
  while (width > 1 && word[width - 1] == word[width - 2]) width--;
  return width;
}

#endif
