/* Comparisons, type tests and switches. A test's first operand is the label for failure. */
#include "lang/beam/interpreter/dispatch.h"
#include "lang/beam/interpreter/handlers.h"
#include "lang/beam/interpreter/scout.h"
#include "lang/beam/interpreter/switch_table.h"
#include "lang/beam/lazy/atoms.h"
#include "lang/beam/lazy/equal.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/lazy/order.h"
#include "lang/beam/value/bits.h"

static inline bool is_open(pw_beam_value value) {
  return pw_beam_is_lazy(value) || pw_beam_is_term(value);
}

static inline const pw_beam_word *outcome(pw_beam_vm *vm, const pw_beam_word *pc, size_t operands,
                                          bool holds) {
  return pw_beam_vm_choose(vm, pc, holds ? pw_beam_vm_after(pc, operands) : pc[1].label);
}

/* ---- Comparisons of two operands ---- */

static PW_BEAM_SLOW const pw_beam_word *compare(pw_beam_vm *vm, const pw_beam_word *pc,
                                                pw_beam_comparison *holds, bool wanted) {
  pw_beam_value a = *pw_beam_vm_at(vm, pc[2]), b = *pw_beam_vm_at(vm, pc[3]);
  vm->pc = pc;
  return outcome(vm, pc, 3, pw_beam_scout_compare(vm, holds, a, b) == wanted);
}

static inline const pw_beam_word *test_less(pw_beam_vm *vm, const pw_beam_word *pc, bool wanted) {
  pw_beam_value a = *pw_beam_vm_at(vm, pc[2]), b = *pw_beam_vm_at(vm, pc[3]);
  if (!PW_BEAM_LIKELY(pw_beam_is_small(a) && pw_beam_is_small(b)))
    return compare(vm, pc, pw_beam_compare_less, wanted);
  return pw_beam_vm_test(vm, pc, 3, ((int64_t)a < (int64_t)b) == wanted);
}

static inline const pw_beam_word *test_equal(pw_beam_vm *vm, const pw_beam_word *pc, bool wanted) {
  pw_beam_value a = *pw_beam_vm_at(vm, pc[2]), b = *pw_beam_vm_at(vm, pc[3]);
  if (a != b && !(pw_beam_is_immediate(a) && pw_beam_is_immediate(b)))
    return compare(vm, pc, pw_beam_compare_equal, wanted);
  return pw_beam_vm_test(vm, pc, 3, (a == b) == wanted);
}

/* A constant is always the second operand. */
static inline const pw_beam_word *test_same(pw_beam_vm *vm, const pw_beam_word *pc, bool wanted) {
  pw_beam_value a = *pw_beam_vm_at(vm, pc[2]), b = *pw_beam_vm_at(vm, pc[3]);
  if (a != b && !PW_BEAM_LIKELY(pw_beam_is_immediate(b) && !is_open(a)))
    return compare(vm, pc, pw_beam_compare_exact, wanted);
  return pw_beam_vm_test(vm, pc, 3, (a == b) == wanted);
}

#define TEST_PAIR(name, opposite, test)                                                            \
  const pw_beam_word *pw_beam_do_##name(pw_beam_vm *vm, const pw_beam_word *pc) {                  \
    return test(vm, pc, true);                                                                     \
  }                                                                                                \
  const pw_beam_word *pw_beam_do_##opposite(pw_beam_vm *vm, const pw_beam_word *pc) {              \
    return test(vm, pc, false);                                                                    \
  }

TEST_PAIR(is_less, is_at_least, test_less)
TEST_PAIR(is_equal, is_unequal, test_equal)
TEST_PAIR(is_same, is_different, test_same)

/* ---- Tests of the second operand ---- */

/* Leaves what a lazy value has been decided to be in its register, to be fast from now on. */
static pw_beam_value peek_operand(pw_beam_vm *vm, pw_beam_word operand) {
  pw_beam_value *source = pw_beam_vm_at(vm, operand);
  if (pw_beam_is_lazy(*source)) *source = pw_beam_lazy_decided(*source);
  return *source;
}

static PW_BEAM_SLOW const pw_beam_word *test_lazy_kinds(pw_beam_vm *vm, const pw_beam_word *pc,
                                                        pw_beam_kinds kinds) {
  return outcome(vm, pc, 2, pw_beam_is(pw_beam_vm_here(vm, pc), peek_operand(vm, pc[2]), kinds));
}

static inline bool is_of_kinds(pw_beam_value value, pw_beam_kinds kinds) {
  if (kinds == PW_BEAM_KINDS(CONS)) return pw_beam_is_cons(value);
  if (kinds == PW_BEAM_KINDS(NIL)) return value == PW_BEAM_NIL;
  if (kinds == PW_BEAM_KINDS(ATOM)) return pw_beam_is_atom(value);
  if (kinds == PW_BEAM_KINDS_LIST) return pw_beam_is_cons(value) || value == PW_BEAM_NIL;
  if (kinds == PW_BEAM_KINDS(TUPLE)) return pw_beam_is_boxed(value, PW_BEAM_KIND_TUPLE);
  if (kinds == PW_BEAM_KINDS(MAP)) return pw_beam_is_boxed(value, PW_BEAM_KIND_MAP);
  if (kinds & PW_BEAM_KINDS(INTEGER) && pw_beam_is_small(value)) return true;
  return !pw_beam_is_lazy(value) && kinds >> pw_beam_kind_of(value) & 1;
}

#define TEST_KINDS(name, kinds)                                                                    \
  const pw_beam_word *pw_beam_do_##name(pw_beam_vm *vm, const pw_beam_word *pc) {                  \
    pw_beam_value value = *pw_beam_vm_at(vm, pc[2]);                                               \
    if (is_of_kinds(value, kinds)) return pw_beam_vm_test(vm, pc, 2, true);                        \
    return pw_beam_is_lazy(value) ? test_lazy_kinds(vm, pc, kinds)                                 \
                                  : pw_beam_vm_take(vm, pc, pc[1].label);                          \
  }

TEST_KINDS(is_integer, PW_BEAM_KINDS(INTEGER))
TEST_KINDS(is_float, PW_BEAM_KINDS(FLOAT))
TEST_KINDS(is_number, PW_BEAM_KINDS_NUMBER)
TEST_KINDS(is_atom, PW_BEAM_KINDS(ATOM))
TEST_KINDS(is_pid, PW_BEAM_KINDS(PID))
TEST_KINDS(is_reference, PW_BEAM_KINDS(REFERENCE))
TEST_KINDS(is_port, PW_BEAM_KINDS(PORT))
TEST_KINDS(is_nil, PW_BEAM_KINDS(NIL))
TEST_KINDS(is_list, PW_BEAM_KINDS_LIST)
TEST_KINDS(is_cons, PW_BEAM_KINDS(CONS))
TEST_KINDS(is_tuple, PW_BEAM_KINDS(TUPLE))
TEST_KINDS(is_fun, PW_BEAM_KINDS(FUN))
TEST_KINDS(is_map, PW_BEAM_KINDS(MAP))
TEST_KINDS(is_bits, PW_BEAM_KINDS(BITS))

const pw_beam_word *pw_beam_do_is_binary(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam *beam = pw_beam_vm_here(vm, pc);
  pw_beam_value value = *pw_beam_vm_at(vm, pc[2]);
  return outcome(vm, pc, 2,
                 pw_beam_is(beam, value, PW_BEAM_KINDS(BITS)) &&
                     pw_beam_as_bits(pw_beam_force(beam, value))->size % 8 == 0);
}

/* Until end_decision, all questions cost the depth of one. */
static pw_beam *begin_decision(pw_beam_vm *vm, const pw_beam_word *pc) {
  vm->decision_from = vm->beam.questions;
  return pw_beam_vm_here(vm, pc);
}

static const pw_beam_word *end_decision(pw_beam_vm *vm, const pw_beam_word *next) {
  vm->decision_from = UINT64_MAX;
  vm->site_offset = 0;
  return next;
}

static bool is_this_atom(pw_beam *beam, pw_beam_value value, pw_beam_value atom) {
  value = pw_beam_peek(value);
  return pw_beam_is_lazy(value) ? pw_beam_lazy_is_atom(beam, value, atom) : value == atom;
}

static bool is_tuple_of(pw_beam *beam, pw_beam_value value, uint64_t arity) {
  value = pw_beam_peek(value);
  return pw_beam_is_lazy(value) ? pw_beam_lazy_is_tuple(beam, value, (uint32_t)arity)
                                : pw_beam_is_tuple_of(value, arity);
}

const pw_beam_word *pw_beam_do_is_boolean(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam *beam = begin_decision(vm, pc);
  pw_beam_value value = *pw_beam_vm_at(vm, pc[2]);
  bool holds = is_this_atom(beam, value, PW_BEAM_FALSE) || is_this_atom(beam, value, PW_BEAM_TRUE);
  return end_decision(vm, outcome(vm, pc, 2, holds));
}

static PW_BEAM_SLOW const pw_beam_word *test_lazy_arity(pw_beam_vm *vm, const pw_beam_word *pc) {
  return outcome(vm, pc, 3,
                 is_tuple_of(pw_beam_vm_here(vm, pc), peek_operand(vm, pc[2]), pc[3].number));
}

/* Then arity. */
const pw_beam_word *pw_beam_do_has_arity(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_value value = *pw_beam_vm_at(vm, pc[2]);
  if (!PW_BEAM_LIKELY(!pw_beam_is_lazy(value))) return test_lazy_arity(vm, pc);
  return pw_beam_vm_test(vm, pc, 3, pw_beam_is_tuple_of(value, pc[3].number));
}

static PW_BEAM_SLOW const pw_beam_word *test_lazy_record(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam *beam = begin_decision(vm, pc);
  pw_beam_value value = peek_operand(vm, pc[2]);
  bool holds =
      pc[3].number && is_tuple_of(beam, value, pc[3].number) &&
      is_this_atom(beam, pw_beam_as_tuple(pw_beam_force(beam, value))->elements[0], pc[4].value);
  return end_decision(vm, outcome(vm, pc, 4, holds));
}

/* Then arity, tag. */
const pw_beam_word *pw_beam_do_is_record(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_value value = *pw_beam_vm_at(vm, pc[2]);
  if (pw_beam_is_tuple_of(value, pc[3].number)) {
    value = pw_beam_as_tuple(value)->elements[0];
    if (value == pc[4].value) return pw_beam_vm_test(vm, pc, 4, true);
  }
  return pw_beam_is_lazy(value) ? test_lazy_record(vm, pc) : pw_beam_vm_take(vm, pc, pc[1].label);
}

/* Then the arity, as a value. */
const pw_beam_word *pw_beam_do_is_fun_of_arity(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam *beam = pw_beam_vm_here(vm, pc);
  pw_beam_value fun = peek_operand(vm, pc[2]), arity = peek_operand(vm, pc[3]);
  if (pw_beam_is_lazy(fun) && pw_beam_is_small(arity) && arity <= pw_beam_small(PW_BEAM_MAX_ARITY))
    return outcome(vm, pc, 3,
                   pw_beam_lazy_is_fun(beam, fun, (uint32_t)pw_beam_small_number(arity)));
  if (!pw_beam_is(beam, fun, PW_BEAM_KINDS(FUN))) return outcome(vm, pc, 3, false);
  pw_beam_value actual = pw_beam_small(pw_beam_as_fun(pw_beam_force(beam, fun))->arity);
  return outcome(vm, pc, 3, actual == arity || pw_beam_compare_exact(beam, arity, actual));
}

/* ---- Switches: value, default label, count, then each case and its label ---- */

typedef bool case_test(pw_beam *beam, pw_beam_value value, uint64_t wanted);

static bool is_case(pw_beam *beam, pw_beam_value value, uint64_t wanted) {
  return pw_beam_scout_compare(pw_beam_vm_of(beam), pw_beam_compare_exact, value, wanted);
}

static PW_BEAM_SLOW const pw_beam_word *try_cases(pw_beam_vm *vm, const pw_beam_word *pc,
                                                  case_test *matches) {
  pw_beam *beam = begin_decision(vm, pc);
  pw_beam_value value = peek_operand(vm, pc[1]);
  bool merged[UINT8_MAX + 1] = {0};
  const pw_beam_word *next =
      matches == is_tuple_of ? NULL : pw_beam_switch_by_table(vm, pc, value, merged);
  if (next) return end_decision(vm, next);
  for (uint32_t at = PW_BEAM_FIRST_CASE; at < PW_BEAM_FIRST_CASE + 2 * pc[3].number; at += 2) {
    uint64_t number = (uint64_t)pw_beam_small_number(pc[at].value);
    if (pw_beam_is_small(pc[at].value) && number <= UINT8_MAX && merged[number]) continue;
    vm->site_offset = at;
    if (matches(beam, value, pc[at].number))
      return end_decision(vm, pw_beam_vm_choose(vm, pc, pc[at + 1].label));
  }
  return end_decision(vm, pw_beam_vm_choose(vm, pc, pc[2].label));
}

static inline const pw_beam_word *scan_cases(const pw_beam_word *pc, uint64_t key) {
  const pw_beam_word *end = pc + PW_BEAM_FIRST_CASE + 2 * pc[3].number;
  for (const pw_beam_word *next = pc + PW_BEAM_FIRST_CASE; next < end; next += 2)
    if (next->number == key) return next[1].label;
  return pc[2].label;
}

static inline const pw_beam_word *search_cases(const pw_beam_word *pc, uint64_t key) {
  const pw_beam_word *low = pc + PW_BEAM_FIRST_CASE + 2 * pc[3].number;
  for (size_t count = pc[3].number; count > 1; count -= count / 2)
    if (low[count / 2 * 2].number <= key) low += count / 2 * 2;
  return low->number == key ? low[1].label : pc[2].label;
}

const pw_beam_word *pw_beam_do_select_value(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_value value = *pw_beam_vm_at(vm, pc[1]);
  if (!PW_BEAM_LIKELY(pw_beam_is_immediate(value))) return try_cases(vm, pc, is_case);
  return pw_beam_vm_take(vm, pc,
                         pc[3].number > PW_BEAM_SHORT_SELECT ? search_cases(pc, value)
                                                             : scan_cases(pc, value));
}

const pw_beam_word *pw_beam_do_select_arity(pw_beam_vm *vm, const pw_beam_word *pc) {
  pw_beam_value value = *pw_beam_vm_at(vm, pc[1]);
  if (!PW_BEAM_LIKELY(pw_beam_is_boxed(value, PW_BEAM_KIND_TUPLE)))
    return try_cases(vm, pc, is_tuple_of);
  return pw_beam_vm_take(vm, pc, scan_cases(pc, pw_beam_as_tuple(value)->box.size));
}
