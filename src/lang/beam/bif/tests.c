/* The built-ins that give a Boolean: type tests, comparisons and logic; and min and max. */
#include "lang/beam/bif/bif.h"
#include "lang/beam/input/lazy.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/compare.h"
#include "lang/beam/value/fun.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/number.h"

/* ---- Types ---- */

#define KIND_TESTS(X)                                                                              \
  X(is_atom, PW_KINDS(ATOM))                                                                       \
  X(is_bitstring, PW_KINDS(BITS))                                                                  \
  X(is_float, PW_KINDS(FLOAT))                                                                     \
  X(is_function, PW_KINDS(FUN))                                                                    \
  X(is_integer, PW_KINDS(INTEGER))                                                                 \
  X(is_list, PW_KINDS_LIST)                                                                        \
  X(is_map, PW_KINDS(MAP))                                                                         \
  X(is_number, PW_KINDS_NUMBER)                                                                    \
  X(is_pid, PW_KINDS(PID))                                                                         \
  X(is_port, PW_KINDS(PORT))                                                                       \
  X(is_reference, PW_KINDS(REFERENCE))                                                             \
  X(is_tuple, PW_KINDS(TUPLE))

#define DEFINE(name, kinds)                                                                        \
  static pw_value bif_##name(pw_beam *beam, const pw_value *arguments) {                           \
    return pw_value_boolean(pw_beam_is(beam, arguments[0], kinds));                                \
  }
KIND_TESTS(DEFINE)

static pw_value bif_is_binary(pw_beam *beam, const pw_value *arguments) {
  return pw_value_boolean(pw_beam_is(beam, arguments[0], PW_KINDS(BITS)) &&
                          pw_value_bits(pw_beam_force(beam, arguments[0]))->size % 8 == 0);
}

/* PW_ATOM_TRUE, PW_ATOM_FALSE, or PW_NO_VALUE for anything else. */
static pw_value as_boolean(pw_beam *beam, pw_value value) {
  pw_decision decision = pw_decision_open(beam);
  if (pw_compare_within(decision, value, PW_ATOM_TRUE, true)) return PW_ATOM_TRUE;
  return pw_compare_within(decision, value, PW_ATOM_FALSE, true) ? PW_ATOM_FALSE : PW_NO_VALUE;
}

static pw_value bif_is_boolean(pw_beam *beam, const pw_value *arguments) {
  return pw_value_boolean(as_boolean(beam, arguments[0]));
}

static pw_value bif_is_function_of(pw_beam *beam, const pw_value *arguments) {
  pw_value arity = pw_beam_expect(beam, arguments[1], PW_KINDS(INTEGER));
  if (pw_compare_less(beam, arity, pw_value_small(0))) pw_beam_badarg(beam);
  pw_value fun = pw_beam_peek(arguments[0]);
  if (pw_value_is_lazy(fun) && pw_value_is_small(arity) &&
      pw_value_small_number(arity) <= PW_MAX_ARITY)
    return pw_value_boolean(pw_lazy_is_fun(beam, fun, (uint32_t)pw_value_small_number(arity)));
  if (!pw_beam_is(beam, fun, PW_KINDS(FUN))) return PW_ATOM_FALSE;
  pw_value actual = pw_value_small(pw_value_fun(pw_beam_force(beam, fun))->arity);
  return pw_value_boolean(pw_compare_exact(beam, arity, actual));
}

static pw_value bif_is_integer_between(pw_beam *beam, const pw_value *arguments) {
  pw_value low = pw_beam_expect(beam, arguments[1], PW_KINDS(INTEGER));
  pw_value high = pw_beam_expect(beam, arguments[2], PW_KINDS(INTEGER));
  return pw_value_boolean(pw_beam_is(beam, arguments[0], PW_KINDS(INTEGER)) &&
                          !pw_compare_less(beam, arguments[0], low) &&
                          !pw_compare_less(beam, high, arguments[0]));
}

/* `size` is PW_NO_VALUE if any will do. */
static pw_value is_record(pw_beam *beam, pw_value value, pw_value tag, pw_value size) {
  if (!pw_beam_is(beam, tag, PW_KINDS(ATOM))) pw_beam_badarg(beam);
  if (!pw_beam_is(beam, value, PW_KINDS(TUPLE))) return PW_ATOM_FALSE;
  const pw_tuple *tuple = pw_value_tuple(pw_beam_force(beam, value));
  return pw_value_boolean(
      tuple->box.size && (!size || pw_compare_exact(beam, size, pw_value_small(tuple->box.size))) &&
      pw_compare_exact(beam, tuple->elements[0], tag));
}

static pw_value bif_is_record(pw_beam *beam, const pw_value *arguments) {
  return is_record(beam, arguments[0], arguments[1], PW_NO_VALUE);
}

static pw_value bif_is_record_of(pw_beam *beam, const pw_value *arguments) {
  /* A module and a name ask for a native record, which no value here can be. */
  enum { FIRST_WITH_NATIVE_RECORDS = 29 };
  if (beam->release >= FIRST_WITH_NATIVE_RECORDS &&
      pw_beam_is(beam, arguments[1], PW_KINDS(ATOM)) &&
      pw_beam_is(beam, arguments[2], PW_KINDS(ATOM)))
    return PW_ATOM_FALSE;
  pw_value size = pw_beam_expect(beam, arguments[2], PW_KINDS(INTEGER));
  if (pw_value_tag(size) == PW_TAG_BOXED) pw_beam_badarg(beam);
  return is_record(beam, arguments[0], arguments[1], size);
}

/* ---- Comparisons ---- */

#define COMPARISONS(X)                                                                             \
  X(exact, "=:=", pw_compare_exact, 0, true)                                                       \
  X(not_exact, "=/=", pw_compare_exact, 0, false)                                                  \
  X(equal, "==", pw_compare_equal, 0, true)                                                        \
  X(not_equal, "/=", pw_compare_equal, 0, false)                                                   \
  X(less, "<", pw_compare_less, 0, true)                                                           \
  X(at_least, ">=", pw_compare_less, 0, false)                                                     \
  X(greater, ">", pw_compare_less, 1, true)                                                        \
  X(at_most, "=<", pw_compare_less, 1, false)

#define DEFINE_COMPARISON(name, symbol, test, first, wanted)                                       \
  static pw_value bif_##name(pw_beam *beam, const pw_value *arguments) {                           \
    return pw_value_boolean(test(beam, arguments[first], arguments[1 - first]) == wanted);         \
  }
COMPARISONS(DEFINE_COMPARISON)

static pw_value bif_min(pw_beam *beam, const pw_value *arguments) {
  return arguments[pw_compare_less(beam, arguments[1], arguments[0])];
}

static pw_value bif_max(pw_beam *beam, const pw_value *arguments) {
  return arguments[pw_compare_less(beam, arguments[0], arguments[1])];
}

static pw_value bif_cmp_term(pw_beam *beam, const pw_value *arguments) {
  int order = pw_compare_keys(beam, arguments[0], arguments[1]);
  return pw_value_small((order > 0) - (order < 0));
}

/* ---- Logic ---- */

static bool expect_boolean(pw_beam *beam, pw_value value) {
  value = as_boolean(beam, value);
  if (!value) pw_beam_badarg(beam);
  return value == PW_ATOM_TRUE;
}

static unsigned count_true(pw_beam *beam, const pw_value *arguments) {
  unsigned first = expect_boolean(beam, arguments[0]);
  return first + expect_boolean(beam, arguments[1]);
}

static pw_value bif_not(pw_beam *beam, const pw_value *arguments) {
  return pw_value_boolean(!expect_boolean(beam, arguments[0]));
}

static pw_value bif_and(pw_beam *beam, const pw_value *arguments) {
  return pw_value_boolean(count_true(beam, arguments) == 2);
}

static pw_value bif_or(pw_beam *beam, const pw_value *arguments) {
  return pw_value_boolean(count_true(beam, arguments) > 0);
}

static pw_value bif_xor(pw_beam *beam, const pw_value *arguments) {
  return pw_value_boolean(count_true(beam, arguments) == 1);
}

#define LIST(name, kinds) {"erlang", #name, 1, bif_##name},
#define LIST_COMPARISON(name, symbol, test, first, wanted) {"erlang", symbol, 2, bif_##name},

const pw_bif pw_bifs_tests[] = {
    {"erlang", "is_binary", 1, bif_is_binary},
    {"erlang", "is_boolean", 1, bif_is_boolean},
    {"erlang", "is_function", 2, bif_is_function_of},
    {"erlang", "is_integer", 3, bif_is_integer_between},
    {"erlang", "is_record", 2, bif_is_record},
    {"erlang", "is_record", 3, bif_is_record_of},
    {"erlang", "min", 2, bif_min},
    {"erlang", "max", 2, bif_max},
    {"erts_internal", "cmp_term", 2, bif_cmp_term},
    {"erlang", "not", 1, bif_not},
    {"erlang", "and", 2, bif_and},
    {"erlang", "or", 2, bif_or},
    {"erlang", "xor", 2, bif_xor},
    KIND_TESTS(LIST) COMPARISONS(LIST_COMPARISON){0},
};
