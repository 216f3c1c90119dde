#include "term/value.h"

#include "base/memory.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

pw_term pw_value_term(pw_terms *terms, pw_sort sort, pw_value value) {
  assert(!(value.bits & ~pw_sort_mask(sort)));
  return pw_node_intern(terms, PW_OP_CONSTANT, sort, (uint32_t)value.bits,
                        (uint32_t)(value.bits >> 32), value.high);
}

pw_value pw_value_from_wide(pw_terms *terms, pw_sort sort, pw_wide bits) {
  uint64_t low = (uint64_t)bits & pw_sort_mask(sort);
  if (sort <= 64 || pw_sort_is_float(sort)) return (pw_value){low, PW_NO_TERM};
  uint64_t high = (uint64_t)((bits & pw_wide_mask(sort)) >> 64);
  bool fits = sort == PW_SORT_INTEGER ? (pw_signed_wide)bits == (int64_t)low : !high;
  return (pw_value){
      low, fits ? PW_NO_TERM : pw_value_term(terms, PW_SORT_INTEGER, (pw_value){high, PW_NO_TERM})};
}

pw_wide pw_value_wide(const pw_terms *terms, pw_value value) {
  return value.high ? (pw_wide)pw_term_bits(terms, value.high) << 64 | value.bits : value.bits;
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

double pw_value_real(pw_sort sort, pw_value value) {
  if (sort == PW_SORT_FLOAT) {
    uint32_t bits = (uint32_t)value.bits;
    float single = 0;
    memcpy(&single, &bits, sizeof single);
    return single;
  }
  double real = 0;
  memcpy(&real, &value.bits, sizeof real);
  return real;
}

pw_value pw_value_from_real(pw_sort sort, double real) {
  pw_value value = {sort == PW_SORT_FLOAT ? 0x7fc00000 : 0x7ff8000000000000, PW_NO_TERM};
  if (isnan(real)) return value;
  if (sort == PW_SORT_FLOAT) {
    float single = (float)real;
    uint32_t bits = 0;
    memcpy(&bits, &single, sizeof bits);
    value.bits = bits;
  } else {
    memcpy(&value.bits, &real, sizeof real);
  }
  return value;
}
