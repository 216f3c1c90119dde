#include "lang/beam/value/value.h"

#include <string.h>

_Static_assert(sizeof(mp_limb_t) == sizeof(uint64_t), "a small integer must fit in one limb");

pw_value pw_value_new_list(pw_arena *heap, const pw_value *elements, size_t count, pw_value tail) {
  if (!count) return tail;
  pw_cons *cells = pw_value_allocate(heap, count * sizeof *cells);
  for (size_t i = count; i--;) {
    cells[i] = (pw_cons){elements[i], tail};
    tail = (uintptr_t)&cells[i] | PW_TAG_CONS;
  }
  return tail;
}

pw_value pw_value_new_tuple(pw_arena *heap, const pw_value *elements, size_t arity) {
  pw_tuple *tuple = pw_value_allocate(heap, sizeof *tuple + arity * sizeof(pw_value));
  tuple->box = (pw_box){PW_KIND_TUPLE, (uint32_t)arity};
  if (elements) memcpy(tuple->elements, elements, arity * sizeof(pw_value));
  return pw_value_boxed(tuple);
}

pw_value pw_value_new_float(pw_arena *heap, double number) {
  pw_float *boxed = pw_value_allocate(heap, sizeof *boxed);
  *boxed = (pw_float){{PW_KIND_FLOAT, 0}, number};
  return pw_value_boxed(boxed);
}

static pw_value new_limbs(pw_arena *heap, bool negative, const mp_limb_t *limbs, size_t count) {
  pw_bignum *bignum = pw_value_allocate(heap, sizeof *bignum + count * sizeof *limbs);
  bignum->box = (pw_box){PW_KIND_INTEGER, (uint32_t)count};
  bignum->negative = negative;
  memcpy(bignum->limbs, limbs, count * sizeof *limbs);
  return pw_value_boxed(bignum);
}

static mp_limb_t magnitude(int64_t number) {
  return number < 0 ? -(mp_limb_t)number : (mp_limb_t)number;
}

pw_value pw_value_new_integer(pw_arena *heap, int64_t number) {
  if (number >= PW_SMALL_MIN && number <= PW_SMALL_MAX) return pw_value_small(number);
  mp_limb_t limb = magnitude(number);
  return new_limbs(heap, number < 0, &limb, 1);
}

pw_value pw_value_new_bignum(pw_arena *heap, const mpz_t number) {
  if (mpz_fits_slong_p(number)) return pw_value_new_integer(heap, mpz_get_si(number));
  return new_limbs(heap, mpz_sgn(number) < 0, mpz_limbs_read(number), mpz_size(number));
}

mpz_srcptr pw_value_view_integer(pw_value integer, mpz_t view, mp_limb_t *limb) {
  if (pw_value_is_small(integer)) {
    int64_t number = pw_value_small_number(integer);
    *limb = magnitude(number);
    return mpz_roinit_n(view, limb, number < 0 ? -1 : 1);
  }
  const pw_bignum *bignum = pw_value_pointer(integer);
  mp_size_t size = bignum->box.size;
  return mpz_roinit_n(view, bignum->limbs, bignum->negative ? -size : size);
}
