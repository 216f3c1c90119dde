/* Constants. One of more than 64 bits is a chain of nodes, 64 bits to each, so that it is interned
 * and collected like any other term. */
#include "term/store.h"

#include "base/memory.h"

#include <stdlib.h>

pw_term pw_value_term(pw_terms *terms, pw_sort sort, pw_value value) {
  return pw_store_make(terms, PW_OP_CONSTANT, sort, (uint32_t)value.bits,
                       (uint32_t)(value.bits >> 32), value.high);
}

pw_term pw_term_constant(pw_terms *terms, pw_sort sort, uint64_t bits) {
  return pw_value_term(terms, sort, (pw_value){bits & pw_sort_mask(sort), PW_NO_TERM});
}

pw_value pw_value_from_wide(pw_terms *terms, pw_sort sort, pw_wide bits) {
  uint64_t low = (uint64_t)bits & pw_sort_mask(sort);
  if (sort <= 64 || pw_sort_is_float(sort)) return (pw_value){low, PW_NO_TERM};
  uint64_t high = (uint64_t)((bits & pw_wide_mask(sort)) >> 64);
  bool fits = sort == PW_SORT_INTEGER ? (pw_signed_wide)bits == (int64_t)low : !high;
  return (pw_value){low, fits ? PW_NO_TERM : pw_term_constant(terms, PW_SORT_INTEGER, high)};
}

pw_wide pw_value_wide(const pw_terms *terms, pw_value value) {
  return value.high ? (pw_wide)pw_term_bits(terms, value.high) << 64 | value.bits : value.bits;
}

pw_term pw_term_wide(pw_terms *terms, pw_sort sort, pw_wide bits) {
  return pw_value_term(terms, sort, pw_value_from_wide(terms, sort, bits));
}

pw_wide pw_term_wide_bits(const pw_terms *terms, pw_term constant) {
  pw_value value = pw_value_of(terms, constant);
  if (pw_term_sort(terms, constant) == PW_SORT_INTEGER && !value.high)
    return (pw_wide)(pw_signed_wide)(int64_t)value.bits;
  return pw_value_wide(terms, value);
}

pw_value pw_value_from_integer(pw_terms *terms, const mpz_t number) {
  if (mpz_fits_slong_p(number)) return (pw_value){(uint64_t)mpz_get_si(number), PW_NO_TERM};
  size_t count = mpz_sizeinbase(number, 2) / 64 + 1;
  uint64_t *words = pw_memory_new(count, sizeof *words);
  mpz_t complement;
  mpz_init(complement);
  mpz_fdiv_r_2exp(complement, number, count * 64);
  mpz_export(words, NULL, -1, sizeof *words, 0, 0, complement);
  mpz_clear(complement);
  while (count > 1 && (int64_t)words[count - 1] == (int64_t)words[count - 2] >> 63) count--;
  pw_value value = {words[--count], PW_NO_TERM};
  while (count) {
    value.high = pw_value_term(terms, PW_SORT_INTEGER, value);
    value.bits = words[--count];
  }
  free(words);
  return value;
}

void pw_value_get_integer(const pw_terms *terms, pw_sort sort, pw_value value, mpz_t number) {
  if (sort == PW_SORT_INTEGER && !value.high) {
    mpz_set_si(number, (int64_t)value.bits);
    return;
  }
  size_t count = 1;
  for (pw_value rest = value; rest.high; rest = pw_value_of(terms, rest.high)) count++;
  uint64_t *words = pw_memory_new(count, sizeof *words);
  for (size_t i = 0; i < count; i++) {
    words[i] = value.bits;
    if (value.high) value = pw_value_of(terms, value.high);
  }
  bool negative = sort == PW_SORT_INTEGER && (int64_t)words[count - 1] < 0;
  for (size_t i = 0; negative && i < count; i++) words[i] = ~words[i];
  mpz_import(number, count, -1, sizeof *words, 0, 0, words);
  if (negative) mpz_com(number, number);
  free(words);
}

char *pw_value_digits(const pw_terms *terms, pw_sort sort, pw_value value) {
  mpz_t number;
  mpz_init(number);
  pw_value_get_integer(terms, sort, value, number);
  char *digits = mpz_get_str(pw_memory_new(mpz_sizeinbase(number, 10) + 2, 1), 10, number);
  mpz_clear(number);
  return digits;
}

pw_term pw_term_integer(pw_terms *terms, const mpz_t value) {
  return pw_value_term(terms, PW_SORT_INTEGER, pw_value_from_integer(terms, value));
}

void pw_term_get_integer(const pw_terms *terms, pw_term constant, mpz_t value) {
  pw_value_get_integer(terms, pw_term_sort(terms, constant), pw_value_of(terms, constant), value);
}
