/* Comparisons, type tests and switches. A test's first operand is the label for failure. */
#include "lang/beam/vm/state.h"

#include "lang/beam/value/bits.h"
#include "lang/beam/value/compare.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/number.h"

/* Such a value is exactly equal to no other word, but one that is open. */
static inline bool is_immediate(pw_value value) {
  return (1U << PW_TAG_SMALL | 1U << PW_TAG_ATOM | 1U << PW_TAG_HANDLE) >> pw_value_tag(value) & 1;
}

static inline bool is_open(pw_value value) {
  return pw_value_is_lazy(value) || pw_value_is_term(value);
}

static inline const pw_word *outcome(const pw_word *pc, size_t operands, bool holds) {
  return holds ? pw_vm_after(pc, operands) : pc[1].label;
}

/* ---- Comparisons of two operands ---- */

typedef bool comparison(pw_beam *beam, pw_value a, pw_value b);

static PW_SLOW const pw_word *compare(pw_vm *vm, const pw_word *pc, comparison *holds,
                                      bool wanted) {
  return outcome(pc, 3,
                 holds(pw_vm_here(vm, pc), *pw_vm_at(vm, pc[2]), *pw_vm_at(vm, pc[3])) == wanted);
}

static inline const pw_word *test_less(pw_vm *vm, const pw_word *pc, bool wanted) {
  pw_value a = *pw_vm_at(vm, pc[2]), b = *pw_vm_at(vm, pc[3]);
  if (!PW_LIKELY(pw_value_is_small(a) && pw_value_is_small(b)))
    return compare(vm, pc, pw_compare_less, wanted);
  return pw_vm_test(vm, pc, 3, ((int64_t)a < (int64_t)b) == wanted);
}

static inline const pw_word *test_equal(pw_vm *vm, const pw_word *pc, bool wanted) {
  pw_value a = *pw_vm_at(vm, pc[2]), b = *pw_vm_at(vm, pc[3]);
  if (a != b && !(is_immediate(a) && is_immediate(b)))
    return compare(vm, pc, pw_compare_equal, wanted);
  return pw_vm_test(vm, pc, 3, (a == b) == wanted);
}

/* A constant is always the second operand. */
static inline const pw_word *test_same(pw_vm *vm, const pw_word *pc, bool wanted) {
  pw_value a = *pw_vm_at(vm, pc[2]), b = *pw_vm_at(vm, pc[3]);
  if (a != b && !PW_LIKELY(is_immediate(b) && !is_open(a)))
    return compare(vm, pc, pw_compare_exact, wanted);
  return pw_vm_test(vm, pc, 3, (a == b) == wanted);
}

#define TEST_PAIR(name, opposite, test)                                                            \
  const pw_word *pw_do_##name(pw_vm *vm, const pw_word *pc) { return test(vm, pc, true); }         \
  const pw_word *pw_do_##opposite(pw_vm *vm, const pw_word *pc) { return test(vm, pc, false); }

TEST_PAIR(is_less, is_at_least, test_less)
TEST_PAIR(is_equal, is_unequal, test_equal)
TEST_PAIR(is_same, is_different, test_same)

/* ---- Tests of the second operand ---- */

/* Leaves what a lazy value has been decided to be in its register, to be fast from now on. */
static pw_value peek_operand(pw_vm *vm, pw_word operand) {
  pw_value *source = pw_vm_at(vm, operand);
  if (pw_value_is_lazy(*source)) *source = pw_lazy_decided(*source);
  return *source;
}

static PW_SLOW const pw_word *test_lazy_kinds(pw_vm *vm, const pw_word *pc, pw_kinds kinds) {
  return outcome(pc, 2, pw_beam_is(pw_vm_here(vm, pc), peek_operand(vm, pc[2]), kinds));
}

static inline bool is_of_kinds(pw_value value, pw_kinds kinds) {
  if (kinds == PW_KINDS(CONS)) return pw_value_is_cons(value);
  if (kinds == PW_KINDS(NIL)) return value == PW_NIL;
  if (kinds == PW_KINDS(ATOM)) return pw_value_is_atom(value);
  if (kinds == PW_KINDS_LIST) return pw_value_is_cons(value) || value == PW_NIL;
  if (kinds == PW_KINDS(TUPLE)) return pw_value_is_boxed(value, PW_KIND_TUPLE);
  if (kinds == PW_KINDS(MAP)) return pw_value_is_boxed(value, PW_KIND_MAP);
  if (kinds & PW_KINDS(INTEGER) && pw_value_is_small(value)) return true;
  return !pw_value_is_lazy(value) && kinds >> pw_value_kind(value) & 1;
}

#define TEST_KINDS(name, kinds)                                                                    \
  const pw_word *pw_do_##name(pw_vm *vm, const pw_word *pc) {                                      \
    pw_value value = *pw_vm_at(vm, pc[2]);                                                         \
    if (is_of_kinds(value, kinds)) return pw_vm_next(vm, pc, 2);                                   \
    return pw_value_is_lazy(value) ? test_lazy_kinds(vm, pc, kinds) : pw_vm_go(vm, pc[1].label);   \
  }

TEST_KINDS(is_integer, PW_KINDS(INTEGER))
TEST_KINDS(is_float, PW_KINDS(FLOAT))
TEST_KINDS(is_number, PW_KINDS_NUMBER)
TEST_KINDS(is_atom, PW_KINDS(ATOM))
TEST_KINDS(is_pid, PW_KINDS(PID))
TEST_KINDS(is_reference, PW_KINDS(REFERENCE))
TEST_KINDS(is_port, PW_KINDS(PORT))
TEST_KINDS(is_nil, PW_KINDS(NIL))
TEST_KINDS(is_list, PW_KINDS_LIST)
TEST_KINDS(is_cons, PW_KINDS(CONS))
TEST_KINDS(is_tuple, PW_KINDS(TUPLE))
TEST_KINDS(is_fun, PW_KINDS(FUN))
TEST_KINDS(is_map, PW_KINDS(MAP))
TEST_KINDS(is_bits, PW_KINDS(BITS))

const pw_word *pw_do_is_binary(pw_vm *vm, const pw_word *pc) {
  pw_beam *beam = pw_vm_here(vm, pc);
  pw_value value = *pw_vm_at(vm, pc[2]);
  return outcome(pc, 2,
                 pw_beam_is(beam, value, PW_KINDS(BITS)) &&
                     pw_value_bits(pw_beam_force(beam, value))->size % 8 == 0);
}

/* Until end_decision, all questions cost the depth of one. */
static pw_beam *begin_decision(pw_vm *vm, const pw_word *pc) {
  vm->decision_from = vm->beam.questions;
  return pw_vm_here(vm, pc);
}

static const pw_word *end_decision(pw_vm *vm, const pw_word *next) {
  vm->decision_from = UINT64_MAX;
  vm->site_offset = 0;
  return next;
}

static bool is_this_atom(pw_beam *beam, pw_value value, pw_value atom) {
  value = pw_beam_peek(value);
  return pw_value_is_lazy(value) ? pw_lazy_is_atom(beam, value, atom) : value == atom;
}

static inline bool is_plain_tuple(pw_value value, uint64_t arity) {
  return pw_value_is_boxed(value, PW_KIND_TUPLE) && pw_value_tuple(value)->box.size == arity;
}

static bool is_tuple_of(pw_beam *beam, pw_value value, uint64_t arity) {
  value = pw_beam_peek(value);
  return pw_value_is_lazy(value) ? pw_lazy_is_tuple(beam, value, (uint32_t)arity)
                                 : is_plain_tuple(value, arity);
}

const pw_word *pw_do_is_boolean(pw_vm *vm, const pw_word *pc) {
  pw_beam *beam = begin_decision(vm, pc);
  pw_value value = *pw_vm_at(vm, pc[2]);
  bool holds = is_this_atom(beam, value, PW_ATOM_FALSE) || is_this_atom(beam, value, PW_ATOM_TRUE);
  return end_decision(vm, outcome(pc, 2, holds));
}

static PW_SLOW const pw_word *test_lazy_arity(pw_vm *vm, const pw_word *pc) {
  return outcome(pc, 3, is_tuple_of(pw_vm_here(vm, pc), peek_operand(vm, pc[2]), pc[3].number));
}

/* Then arity. */
const pw_word *pw_do_has_arity(pw_vm *vm, const pw_word *pc) {
  pw_value value = *pw_vm_at(vm, pc[2]);
  if (!PW_LIKELY(!pw_value_is_lazy(value))) return test_lazy_arity(vm, pc);
  return pw_vm_test(vm, pc, 3, is_plain_tuple(value, pc[3].number));
}

static PW_SLOW const pw_word *test_lazy_record(pw_vm *vm, const pw_word *pc) {
  pw_beam *beam = begin_decision(vm, pc);
  pw_value value = peek_operand(vm, pc[2]);
  bool holds =
      pc[3].number && is_tuple_of(beam, value, pc[3].number) &&
      is_this_atom(beam, pw_value_tuple(pw_beam_force(beam, value))->elements[0], pc[4].value);
  return end_decision(vm, outcome(pc, 4, holds));
}

/* Then arity, tag. */
const pw_word *pw_do_is_record(pw_vm *vm, const pw_word *pc) {
  pw_value value = *pw_vm_at(vm, pc[2]);
  if (is_plain_tuple(value, pc[3].number)) {
    value = pw_value_tuple(value)->elements[0];
    if (value == pc[4].value) return pw_vm_next(vm, pc, 4);
  }
  return pw_value_is_lazy(value) ? test_lazy_record(vm, pc) : pw_vm_go(vm, pc[1].label);
}

/* Then the arity, as a value. */
const pw_word *pw_do_is_fun_of_arity(pw_vm *vm, const pw_word *pc) {
  pw_beam *beam = pw_vm_here(vm, pc);
  pw_value fun = peek_operand(vm, pc[2]), arity = peek_operand(vm, pc[3]);
  if (pw_value_is_lazy(fun) && pw_value_is_small(arity) && arity <= pw_value_small(PW_MAX_ARITY))
    return outcome(pc, 3, pw_lazy_is_fun(beam, fun, (uint32_t)pw_value_small_number(arity)));
  if (!pw_beam_is(beam, fun, PW_KINDS(FUN))) return pc[1].label;
  pw_value actual = pw_value_small(pw_value_fun(pw_beam_force(beam, fun))->arity);
  return outcome(pc, 3, actual == arity || pw_compare_exact(beam, arity, actual));
}

/* ---- Switches: value, default label, count, then each case and its label ---- */

enum { FIRST_CASE = 4 };

typedef bool case_test(pw_beam *beam, pw_value value, uint64_t wanted);

static PW_SLOW const pw_word *try_cases(pw_vm *vm, const pw_word *pc, case_test *matches) {
  pw_beam *beam = begin_decision(vm, pc);
  pw_value value = peek_operand(vm, pc[1]);
  for (uint32_t at = FIRST_CASE; at < FIRST_CASE + 2 * pc[3].number; at += 2) {
    vm->site_offset = at;
    if (matches(beam, value, pc[at].number)) return end_decision(vm, pc[at + 1].label);
  }
  return end_decision(vm, pc[2].label);
}

static inline const pw_word *scan_cases(const pw_word *pc, uint64_t key) {
  const pw_word *end = pc + FIRST_CASE + 2 * pc[3].number;
  for (const pw_word *next = pc + FIRST_CASE; next < end; next += 2)
    if (next->number == key) return next[1].label;
  return pc[2].label;
}

static inline const pw_word *search_cases(const pw_word *pc, uint64_t key) {
  const pw_word *low = pc + FIRST_CASE + 2 * pc[3].number;
  for (size_t count = pc[3].number; count > 1; count -= count / 2)
    if (low[count / 2 * 2].number <= key) low += count / 2 * 2;
  return low->number == key ? low[1].label : pc[2].label;
}

const pw_word *pw_do_select_value(pw_vm *vm, const pw_word *pc) {
  pw_value value = *pw_vm_at(vm, pc[1]);
  if (!PW_LIKELY(is_immediate(value))) return try_cases(vm, pc, pw_compare_exact);
  return pw_vm_go(vm,
                  pc[3].number > PW_SHORT_SELECT ? search_cases(pc, value) : scan_cases(pc, value));
}

const pw_word *pw_do_select_arity(pw_vm *vm, const pw_word *pc) {
  pw_value value = *pw_vm_at(vm, pc[1]);
  if (!PW_LIKELY(pw_value_is_boxed(value, PW_KIND_TUPLE))) return try_cases(vm, pc, is_tuple_of);
  return pw_vm_go(vm, scan_cases(pc, pw_value_tuple(value)->box.size));
}
