#include "lang/beam/value/value.h"

#include <assert.h>
#include <gmp.h>
#include <math.h>
#include <string.h>

_Static_assert(sizeof(mp_limb_t) == sizeof(uint64_t), "a small integer must fit in one limb");

void *pw_beam_allocate_slowly(pw_arena *heap, size_t size) {
  return heap->source ? heap->source->take(heap->source, size) : pw_arena_new(heap, 1, size);
}

pw_beam_value pw_beam_new_list(pw_arena *heap, const pw_beam_value *elements, size_t count,
                               pw_beam_value tail) {
  /* To a collector one array is one object, whose last cell would keep all the others. */
  while (heap->source && count) tail = pw_beam_new_cons(heap, elements[--count], tail);
  if (!count) return tail;
  pw_beam_cons *cells = pw_beam_allocate(heap, count * sizeof *cells);
  for (size_t i = count; i--;) {
    cells[i] = (pw_beam_cons){elements[i], tail};
    tail = (uintptr_t)&cells[i] | PW_BEAM_TAG_CONS;
  }
  return tail;
}

pw_beam_value pw_beam_new_tuple(pw_arena *heap, const pw_beam_value *elements, size_t arity) {
  assert(arity <= UINT32_MAX);
  pw_beam_tuple *tuple = pw_beam_allocate(heap, sizeof *tuple + arity * sizeof(pw_beam_value));
  tuple->box = (pw_beam_box){PW_BEAM_KIND_TUPLE, (uint32_t)arity};
  if (elements) memcpy(tuple->elements, elements, arity * sizeof(pw_beam_value));
  return pw_beam_boxed(tuple);
}

pw_beam_value pw_beam_new_float(pw_arena *heap, double number) {
  assert(isfinite(number));
  pw_beam_float *boxed = pw_beam_allocate(heap, sizeof *boxed);
  *boxed = (pw_beam_float){{PW_BEAM_KIND_FLOAT, 0}, number};
  return pw_beam_boxed(boxed);
}

static pw_beam_value new_limbs(pw_arena *heap, bool negative, const mp_limb_t *limbs,
                               size_t count) {
  pw_beam_bignum *bignum = pw_beam_allocate(heap, sizeof *bignum + count * sizeof *limbs);
  bignum->box = (pw_beam_box){PW_BEAM_KIND_INTEGER, (uint32_t)count};
  bignum->negative = negative;
  memcpy(bignum->limbs, limbs, count * sizeof *limbs);
  return pw_beam_boxed(bignum);
}

static mp_limb_t magnitude(int64_t number) {
  return number < 0 ? -(mp_limb_t)number : (mp_limb_t)number;
}

pw_beam_value pw_beam_new_integer(pw_arena *heap, int64_t number) {
  if (number >= PW_BEAM_SMALL_MIN && number <= PW_BEAM_SMALL_MAX) return pw_beam_small(number);
  mp_limb_t limb = magnitude(number);
  return new_limbs(heap, number < 0, &limb, 1);
}

pw_beam_value pw_beam_new_bignum(pw_arena *heap, const mpz_t number) {
  if (mpz_fits_slong_p(number)) return pw_beam_new_integer(heap, mpz_get_si(number));
  return new_limbs(heap, mpz_sgn(number) < 0, mpz_limbs_read(number), mpz_size(number));
}

mpz_srcptr pw_beam_view_integer(pw_beam_value integer, mpz_t view, mp_limb_t *limb) {
  assert(pw_beam_is_small(integer) || pw_beam_is_boxed(integer, PW_BEAM_KIND_INTEGER));
  if (pw_beam_is_small(integer)) {
    int64_t number = pw_beam_small_number(integer);
    *limb = magnitude(number);
    return mpz_roinit_n(view, limb, number < 0 ? -1 : 1);
  }
  const pw_beam_bignum *bignum = pw_beam_pointer_of(integer);
  mp_size_t size = bignum->box.size;
  return mpz_roinit_n(view, bignum->limbs, bignum->negative ? -size : size);
}
