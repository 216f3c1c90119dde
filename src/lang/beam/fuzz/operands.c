#include "lang/beam/fuzz/operands.h"

#include "lang/beam/interpreter/dispatch.h"
#include "lang/beam/ops/match.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/number.h"

#include <math.h>

enum { MOST_PARTS = 32, DEEPEST = 3, MOST_BITS = 256, MOST_ARITY = 64 };

/* ---- Operands ---- */

/* A tuple of this arity that keeps what it can of the value. */
static pw_beam_value with_arity(pw_arena *heap, pw_beam_value value, uint64_t arity) {
  if (!arity || arity > MOST_ARITY) return PW_BEAM_NO_VALUE;
  uint32_t kept =
      pw_beam_is_boxed(value, PW_BEAM_KIND_TUPLE) ? pw_beam_as_tuple(value)->box.size : 0;
  pw_beam_value tuple = pw_beam_new_tuple(heap, NULL, arity);
  for (uint32_t i = 0; i < arity; i++)
    pw_beam_as_tuple(tuple)->elements[i] = i < kept ? pw_beam_element(value, i) : pw_beam_small(0);
  return tuple;
}

static void read_pair(pw_beam_vm *vm, const pw_beam_word *pc, pw_beam_operands *found) {
  bool is_swapped = pw_beam_constant_in(pc[2]);
  found->seen = *pw_beam_vm_at(vm, pc[2 + is_swapped]);
  found->wanted = *pw_beam_vm_at(vm, pc[3 - is_swapped]);
  found->is_constant = pw_beam_constant_in(pc[3 - is_swapped]);
}

static void read_failed_test(pw_beam_vm *vm, const pw_beam_word *pc, size_t index,
                             pw_beam_operands *found) {
  found->seen = *pw_beam_vm_at(vm, pc[2]);
  if (found->kind == PW_BEAM_BRANCH_PREFIX) {
    found->seen = pw_beam_match_rest(&vm->beam, found->seen);
    found->wanted = pw_beam_new_bits(&vm->heap, pc[4].bytes, pc[3].number);
  } else if (found->kind == PW_BEAM_BRANCH_RECORD) {
    found->wanted = with_arity(&vm->heap, found->seen, pc[3].number);
    if (found->wanted) pw_beam_as_tuple(found->wanted)->elements[0] = pc[4].value;
  } else if (pc[3].number) {
    size_t stride = found->kind == PW_BEAM_BRANCH_FIELDS ? 2 : 1;
    found->wanted = *pw_beam_vm_at(vm, pc[4 + index % pc[3].number * stride]);
  }
}

/* A run's values are ground, but a match context or a trace may stand in a register. */
static bool is_visible(pw_beam_value value) {
  return value && !pw_beam_is_lazy(value) && !pw_beam_is_term(value) &&
         pw_beam_kind_of(value) != PW_BEAM_KIND_INTERNAL;
}

pw_beam_operands pw_beam_operands_of(pw_beam_vm *vm, const pw_beam_word *pc,
                                     pw_beam_branch_kind kind, const pw_beam_word *next,
                                     size_t index) {
  pw_beam_operands found = {.kind = kind, .is_constant = true};
  if (pw_beam_branch_is_switch(kind)) {
    const pw_beam_word *chosen = pw_beam_switch_case(pc, index);
    found.seen = *pw_beam_vm_at(vm, pc[1]);
    found.wanted = kind == PW_BEAM_BRANCH_VALUES
                       ? chosen->value
                       : with_arity(&vm->heap, found.seen, chosen->number);
  } else if (kind == PW_BEAM_BRANCH_ORDER ||
             kind == (next == pc[1].label ? PW_BEAM_BRANCH_EQUAL : PW_BEAM_BRANCH_UNEQUAL)) {
    read_pair(vm, pc, &found);
  } else if (kind >= PW_BEAM_BRANCH_PREFIX && next == pc[1].label) {
    read_failed_test(vm, pc, index, &found);
  }
  if (!is_visible(found.seen) || !is_visible(found.wanted)) found.seen = PW_BEAM_NO_VALUE;
  return found;
}

/* ---- Closeness ---- */

static double real_of(pw_beam_value number) {
  if (pw_beam_is_small(number)) return (double)pw_beam_small_number(number);
  if (pw_beam_number_is_float(number)) return pw_beam_number_double(number);
  pw_beam_number_view view;
  long exponent;
  double fraction = mpz_get_d_2exp(&exponent, pw_beam_number_read(number, &view));
  return ldexp(fraction, (int)PW_MIN(exponent, MOST_BITS));
}

/* There are eight steps to each power of two of the distance. */
static uint32_t of_numbers(pw_beam_value a, pw_beam_value b) {
  enum { STEPS = 8, FARTHEST = 80, NEAREST = -16 };
  int exponent;
  double distance = fabs(real_of(a) - real_of(b));
  if (!(distance < ldexp(1, FARTHEST))) return 1;
  double fraction = frexp(PW_MAX(distance, ldexp(1, NEAREST)), &exponent);
  return (uint32_t)(STEPS * (FARTHEST + 2 - exponent) - (int)(2 * STEPS * fraction) + 1);
}

/* Two bits are a step, so that no step needs two digits of an encoding to change. */
static uint32_t of_bitstrings(pw_beam_value a, pw_beam_value b) {
  enum { STEP = 2 };
  const pw_beam_bits *left = pw_beam_as_bits(a), *right = pw_beam_as_bits(b);
  if (!pw_beam_bits_is_concrete(a) || !pw_beam_bits_is_concrete(b)) return 1;
  uint64_t size = (uint64_t)PW_MIN(PW_MIN(left->size, right->size), MOST_BITS), same = 0;
  while (same + STEP <= size &&
         pw_beam_bits_load(left->store->bytes, left->offset + same, STEP) ==
             pw_beam_bits_load(right->store->bytes, right->offset + same, STEP))
    same += STEP;
  return 1 + (uint32_t)same / STEP * 2 + (left->size == right->size);
}

static uint32_t closeness(pw_beam_value a, pw_beam_value b, unsigned depth) {
  if (!is_visible(a) || !is_visible(b)) return 0;
  pw_beam_kind kind = pw_beam_kind_of(a);
  if (PW_MAX(kind, pw_beam_kind_of(b)) <= PW_BEAM_KIND_FLOAT) return of_numbers(a, b);
  if (kind != pw_beam_kind_of(b)) return 0;
  if (kind == PW_BEAM_KIND_BITS) return of_bitstrings(a, b);
  uint32_t sum = 1 + (pw_beam_is_immediate(a) && a == b);
  if (depth++ == DEEPEST) return sum;
  if (kind == PW_BEAM_KIND_TUPLE && pw_beam_is_tuple_of(b, pw_beam_as_tuple(a)->box.size))
    for (uint32_t i = 0; i < PW_MIN(pw_beam_as_tuple(a)->box.size, MOST_PARTS); i++)
      sum += closeness(pw_beam_element(a, i), pw_beam_element(b, i), depth);
  for (unsigned i = 0; i < MOST_PARTS && pw_beam_is_cons(a) && pw_beam_is_cons(b); i++) {
    sum += closeness(pw_beam_as_cons(a)->head, pw_beam_as_cons(b)->head, depth);
    a = pw_beam_as_cons(a)->tail, b = pw_beam_as_cons(b)->tail;
    sum += a == PW_BEAM_NIL && b == PW_BEAM_NIL;
  }
  return sum;
}

uint32_t pw_beam_closeness(pw_beam_value a, pw_beam_value b) { return closeness(a, b, 0); }
