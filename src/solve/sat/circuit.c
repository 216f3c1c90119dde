#include "solve/sat/circuit.h"

#include "base/memory.h"

#include <string.h>

typedef enum gate { AND, IF, MAJORITY } gate;
typedef pw_bit word[PW_CIRCUIT_MOST_BITS + 1];

enum { KEY_BITS = 20 };
_Static_assert(2 * (PW_CIRCUIT_MOST_GATES + 2) < 1 << KEY_BITS, "a key holds three bits");

static const word zero;

void pw_circuit_reset(pw_circuit *circuit) {
  if (!circuit->sat) circuit->sat = pw_sat_new();
  pw_sat_reset(circuit->sat);
  pw_map_clear(&circuit->gates);
  circuit->is_full = false;
}

void pw_circuit_free(pw_circuit *circuit) {
  pw_sat_free(circuit->sat);
  pw_map_free(&circuit->gates);
}

static pw_bit new_bit(pw_circuit *circuit, bool guess, bool is_input) {
  if (circuit->is_full) return PW_SAT_FALSE;
  pw_bit bit = pw_sat_variable(circuit->sat, guess, is_input);
  circuit->is_full = bit / 2 >= PW_CIRCUIT_MOST_GATES;
  return bit;
}

pw_bit pw_circuit_input(pw_circuit *circuit, bool guess) { return new_bit(circuit, guess, true); }

/* Adds the clauses that make `result` true when the gate is. Negating the data inputs of IF or
 * MAJORITY negates its output, so a second call gives the clauses for false. */
static void define(pw_sat *sat, gate kind, pw_bit result, pw_bit a, pw_bit b, pw_bit c) {
  pw_sat_clause(sat, result, a ^ 1, b ^ 1);
  pw_sat_clause(sat, result, kind == IF ? a : a ^ 1, c ^ 1);
  if (b / 2 != c / 2) pw_sat_clause(sat, result, b ^ 1, c ^ 1);
}

/* Finds or adds a gate, whose operands are of different variables. The exception is XOR, which is
 * an IF between a literal and its negation. The gate's phase is its value under those of its
 * operands. */
static pw_bit make(pw_circuit *circuit, gate kind, pw_bit a, pw_bit b, pw_bit c) {
  if (circuit->is_full) return PW_SAT_FALSE;
  uint64_t key = (((uint64_t)kind << KEY_BITS | a) << KEY_BITS | b) << KEY_BITS | c;
  uint64_t *known = pw_map_at(&circuit->gates, key);
  if (*known) return (pw_bit)*known;
  pw_sat *sat = circuit->sat;
  bool x = pw_sat_value(sat, a), y = pw_sat_value(sat, b), z = pw_sat_value(sat, c);
  pw_bit result = new_bit(circuit, kind == IF ? (x ? y : z) : x + y + z >= 2, false);
  *known = result;
  if (kind == AND) {
    pw_sat_clause(sat, result, a ^ 1, b ^ 1);
    pw_sat_clause(sat, result ^ 1, a, PW_SAT_FALSE);
    pw_sat_clause(sat, result ^ 1, b, PW_SAT_FALSE);
  } else {
    define(sat, kind, result, a, b, c);
    define(sat, kind, result ^ 1, kind == IF ? a : a ^ 1, b ^ 1, c ^ 1);
  }
  return result;
}

pw_bit pw_circuit_and(pw_circuit *circuit, pw_bit a, pw_bit b) {
  if (a > b) return pw_circuit_and(circuit, b, a);
  if (a == PW_SAT_FALSE || a == (b ^ 1)) return PW_SAT_FALSE;
  return a == PW_SAT_TRUE || a == b ? b : make(circuit, AND, a, b, PW_SAT_FALSE);
}

pw_bit pw_circuit_xor(pw_circuit *circuit, pw_bit a, pw_bit b) {
  pw_bit flips = (a ^ b) & 1, low = PW_MIN(a, b) & ~1U, high = PW_MAX(a, b) & ~1U;
  if (low == high) return flips;
  return (low ? make(circuit, IF, low, high ^ 1, high) : high) ^ flips;
}

pw_bit pw_circuit_if(pw_circuit *circuit, pw_bit condition, pw_bit then, pw_bit otherwise) {
  if (condition & 1) return pw_circuit_if(circuit, condition ^ 1, otherwise, then);
  if (condition == PW_SAT_FALSE || then == otherwise) return otherwise;
  if (then & 1) return pw_circuit_if(circuit, condition, then ^ 1, otherwise ^ 1) ^ 1;
  if (then == (otherwise ^ 1)) return pw_circuit_xor(circuit, condition, otherwise);
  if (then == PW_SAT_FALSE) return pw_circuit_and(circuit, condition ^ 1, otherwise);
  if (then == condition) return pw_circuit_or(circuit, condition, otherwise);
  if (otherwise == PW_SAT_FALSE || otherwise == condition)
    return pw_circuit_and(circuit, condition, then);
  if (otherwise == PW_SAT_TRUE || otherwise == (condition ^ 1))
    return pw_circuit_or(circuit, condition ^ 1, then);
  return make(circuit, IF, condition, then, otherwise);
}

static pw_bit majority(pw_circuit *circuit, pw_bit a, pw_bit b, pw_bit c) {
  if (a > b) return majority(circuit, b, a, c);
  if (b > c) return majority(circuit, a, c, b);
  if (a / 2 == b / 2) return a == b ? a : c;
  if (b / 2 == c / 2) return b == c ? b : a;
  if (a & 1) return majority(circuit, a ^ 1, b ^ 1, c ^ 1) ^ 1;
  return a == PW_SAT_FALSE ? pw_circuit_and(circuit, b, c) : make(circuit, MAJORITY, a, b, c);
}

pw_bit pw_circuit_equal(pw_circuit *circuit, const pw_bit *a, const pw_bit *b, unsigned width) {
  pw_bit all = PW_SAT_TRUE;
  width = PW_MAX(pw_circuit_signed_width(a, width), pw_circuit_signed_width(b, width));
  for (unsigned i = width; i-- && all != PW_SAT_FALSE;)
    all = pw_circuit_and(circuit, all, pw_circuit_xor(circuit, a[i], b[i]) ^ 1);
  return all;
}

pw_bit pw_circuit_less(pw_circuit *circuit, const pw_bit *a, const pw_bit *b, unsigned width,
                       bool is_signed) {
  pw_bit less = PW_SAT_FALSE;
  width = PW_MAX(pw_circuit_signed_width(a, width), pw_circuit_signed_width(b, width));
  for (unsigned i = 0; i < width; i++) {
    pw_bit is_sign = is_signed && i + 1 == width;
    less = majority(circuit, a[i] ^ is_sign ^ 1, b[i] ^ is_sign, less);
  }
  return less;
}

pw_bit pw_circuit_add(pw_circuit *circuit, const pw_bit *a, const pw_bit *b, pw_bit subtracts,
                      unsigned width, pw_bit *sum) {
  pw_bit carry = subtracts;
  for (unsigned i = 0; i < width; i++) {
    pw_bit x = a[i], y = pw_circuit_xor(circuit, b[i], subtracts);
    sum[i] = pw_circuit_xor(circuit, pw_circuit_xor(circuit, x, y), carry);
    carry = majority(circuit, x, y, carry);
  }
  return carry;
}

static unsigned count_rows(const pw_bit *factor, unsigned width) {
  unsigned rows = 0;
  for (unsigned i = pw_circuit_signed_width(factor, width); i--;) rows += factor[i] != PW_SAT_FALSE;
  return rows;
}

/* Shift and add. The row of the sign bit is subtracted, so the copies of the sign need no rows. */
void pw_circuit_multiply(pw_circuit *circuit, const pw_bit *a, const pw_bit *b, unsigned width,
                         pw_bit *product) {
  if (count_rows(a, width) < count_rows(b, width)) {
    pw_circuit_multiply(circuit, b, a, width, product);
    return;
  }
  word total = {0}, row;
  for (unsigned i = 0, rows = pw_circuit_signed_width(b, width); i < rows; i++) {
    if (b[i] == PW_SAT_FALSE) continue;
    for (unsigned k = 0; k < width - i; k++) row[k] = pw_circuit_and(circuit, a[k], b[i]);
    pw_circuit_add(circuit, total + i, row, i + 1 == rows, width - i, total + i);
  }
  memcpy(product, total, width * sizeof *total);
}

static unsigned unsigned_width(const pw_bit *bits, unsigned width) {
  while (width && bits[width - 1] == PW_SAT_FALSE) width--;
  return width;
}

/* Writes the magnitude to `size`, which must be all zero. */
static void strip_sign(pw_circuit *circuit, const pw_bit *bits, pw_bit sign, unsigned width,
                       pw_bit *size) {
  pw_circuit_add(circuit, zero, bits, sign, sign ? pw_circuit_signed_width(bits, width) : width,
                 size);
}

/* Restoring division of the magnitudes. */
void pw_circuit_divide(pw_circuit *circuit, pw_op op, const pw_bit *a, const pw_bit *b,
                       unsigned width, pw_bit *result) {
  bool is_signed = op == PW_OP_SIGNED_DIVIDE || op == PW_OP_SIGNED_REMAINDER;
  bool is_quotient = op == PW_OP_SIGNED_DIVIDE || op == PW_OP_UNSIGNED_DIVIDE;
  pw_bit a_sign = is_signed ? a[width - 1] : 0, b_sign = is_signed ? b[width - 1] : 0;
  word dividend = {0}, divisor = {0}, quotient = {0}, rest = {0}, less;
  strip_sign(circuit, a, a_sign, width, dividend);
  strip_sign(circuit, b, b_sign, width, divisor);
  unsigned size = unsigned_width(divisor, width);
  for (unsigned i = unsigned_width(dividend, width); i--;) {
    memmove(rest + 1, rest, size * sizeof *rest);
    rest[0] = dividend[i];
    quotient[i] = pw_circuit_add(circuit, rest, divisor, PW_SAT_TRUE, size + 1, less);
    for (unsigned k = 0; k < size; k++)
      rest[k] = pw_circuit_if(circuit, quotient[i], less[k], rest[k]);
    rest[size] = PW_SAT_FALSE;
  }
  pw_bit by_zero = pw_circuit_equal(circuit, b, zero, width);
  for (unsigned i = 0; i < width; i++)
    rest[i] = is_quotient ? pw_circuit_or(circuit, by_zero, quotient[i])
                          : pw_circuit_if(circuit, by_zero, dividend[i], rest[i]);
  pw_bit sign = is_quotient ? pw_circuit_xor(circuit, a_sign, b_sign) : a_sign;
  pw_circuit_add(circuit, zero, rest, sign, width, result);
}

/* A barrel shifter. */
void pw_circuit_shift(pw_circuit *circuit, pw_op op, const pw_bit *a, const pw_bit *b,
                      unsigned width, pw_bit *result) {
  pw_bit fill = op == PW_OP_SHIFT_RIGHT_SIGNED ? a[width - 1] : PW_SAT_FALSE;
  pw_bit is_long = PW_SAT_FALSE;
  word now, next;
  memcpy(now, a, width * sizeof *now);
  for (unsigned stage = 0, by = 1; stage < width; stage++, by = PW_MIN(2 * by, width)) {
    if (by == width) is_long = pw_circuit_or(circuit, is_long, b[stage]);
    if (by == width || b[stage] == PW_SAT_FALSE) continue;
    for (unsigned i = 0; i < width; i++) {
      unsigned from = op == PW_OP_SHIFT_LEFT ? i - by : i + by;
      next[i] = pw_circuit_if(circuit, b[stage], from < width ? now[from] : fill, now[i]);
    }
    memcpy(now, next, width * sizeof *now);
  }
  for (unsigned i = 0; i < width; i++) result[i] = pw_circuit_if(circuit, is_long, fill, now[i]);
}
