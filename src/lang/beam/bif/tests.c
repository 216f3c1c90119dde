/* The built-ins that give a Boolean: type tests, comparisons and logic; and min and max. */
#include "lang/beam/bif/bifs.h"
#include "lang/beam/lazy/equal.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/lazy/order.h"
#include "lang/beam/value/bits.h"

/* ---- Types ---- */

#define KIND_TESTS(X)                                                                              \
  X(is_atom, PW_BEAM_KINDS(ATOM))                                                                  \
  X(is_bitstring, PW_BEAM_KINDS(BITS))                                                             \
  X(is_float, PW_BEAM_KINDS(FLOAT))                                                                \
  X(is_function, PW_BEAM_KINDS(FUN))                                                               \
  X(is_integer, PW_BEAM_KINDS(INTEGER))                                                            \
  X(is_list, PW_BEAM_KINDS_LIST)                                                                   \
  X(is_map, PW_BEAM_KINDS(MAP))                                                                    \
  X(is_number, PW_BEAM_KINDS_NUMBER)                                                               \
  X(is_pid, PW_BEAM_KINDS(PID))                                                                    \
  X(is_port, PW_BEAM_KINDS(PORT))                                                                  \
  X(is_reference, PW_BEAM_KINDS(REFERENCE))                                                        \
  X(is_tuple, PW_BEAM_KINDS(TUPLE))

#define DEFINE(name, kinds)                                                                        \
  static pw_beam_value bif_##name(pw_beam *beam, const pw_beam_value *arguments) {                 \
    return pw_beam_boolean(pw_beam_is(beam, arguments[0], kinds));                                 \
  }
KIND_TESTS(DEFINE)

static pw_beam_value bif_is_binary(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_boolean(pw_beam_is(beam, arguments[0], PW_BEAM_KINDS(BITS)) &&
                         pw_beam_as_bits(pw_beam_force(beam, arguments[0]))->size % 8 == 0);
}

/* PW_BEAM_TRUE, PW_BEAM_FALSE, or PW_BEAM_NO_VALUE for anything else. */
static pw_beam_value as_boolean(pw_beam *beam, pw_beam_value value) {
  pw_beam_decision decision = pw_beam_decision_open(beam);
  if (pw_beam_compare_within(decision, value, PW_BEAM_TRUE, true)) return PW_BEAM_TRUE;
  return pw_beam_compare_within(decision, value, PW_BEAM_FALSE, true) ? PW_BEAM_FALSE
                                                                      : PW_BEAM_NO_VALUE;
}

static pw_beam_value bif_is_boolean(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_boolean(as_boolean(beam, arguments[0]));
}

static pw_beam_value bif_is_function_of(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value arity = pw_beam_expect(beam, arguments[1], PW_BEAM_KINDS(INTEGER));
  if (pw_beam_compare_less(beam, arity, pw_beam_small(0))) pw_beam_badarg(beam);
  pw_beam_value fun = pw_beam_peek(arguments[0]);
  if (pw_beam_is_lazy(fun) && pw_beam_is_small(arity) &&
      pw_beam_small_number(arity) <= PW_BEAM_MAX_ARITY)
    return pw_beam_boolean(pw_beam_lazy_is_fun(beam, fun, (uint32_t)pw_beam_small_number(arity)));
  if (!pw_beam_is(beam, fun, PW_BEAM_KINDS(FUN))) return PW_BEAM_FALSE;
  pw_beam_value actual = pw_beam_small(pw_beam_as_fun(pw_beam_force(beam, fun))->arity);
  return pw_beam_boolean(pw_beam_compare_exact(beam, arity, actual));
}

static pw_beam_value bif_is_integer_between(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value low = pw_beam_expect(beam, arguments[1], PW_BEAM_KINDS(INTEGER));
  pw_beam_value high = pw_beam_expect(beam, arguments[2], PW_BEAM_KINDS(INTEGER));
  return pw_beam_boolean(pw_beam_is(beam, arguments[0], PW_BEAM_KINDS(INTEGER)) &&
                         !pw_beam_compare_less(beam, arguments[0], low) &&
                         !pw_beam_compare_less(beam, high, arguments[0]));
}

/* `size` is PW_BEAM_NO_VALUE if any will do. */
static pw_beam_value is_record(pw_beam *beam, pw_beam_value value, pw_beam_value tag,
                               pw_beam_value size) {
  if (!pw_beam_is(beam, tag, PW_BEAM_KINDS(ATOM))) pw_beam_badarg(beam);
  if (!pw_beam_is(beam, value, PW_BEAM_KINDS(TUPLE))) return PW_BEAM_FALSE;
  const pw_beam_tuple *tuple = pw_beam_as_tuple(pw_beam_force(beam, value));
  return pw_beam_boolean(
      tuple->box.size &&
      (!size || pw_beam_compare_exact(beam, size, pw_beam_small(tuple->box.size))) &&
      pw_beam_compare_exact(beam, tuple->elements[0], tag));
}

static pw_beam_value bif_is_record(pw_beam *beam, const pw_beam_value *arguments) {
  return is_record(beam, arguments[0], arguments[1], PW_BEAM_NO_VALUE);
}

static pw_beam_value bif_is_record_of(pw_beam *beam, const pw_beam_value *arguments) {
  /* A module and a name ask for a native record, which no value here can be. */
  enum { FIRST_WITH_NATIVE_RECORDS = 29 };
  if (beam->release >= FIRST_WITH_NATIVE_RECORDS &&
      pw_beam_is(beam, arguments[1], PW_BEAM_KINDS(ATOM)) &&
      pw_beam_is(beam, arguments[2], PW_BEAM_KINDS(ATOM)))
    return PW_BEAM_FALSE;
  pw_beam_value size = pw_beam_expect(beam, arguments[2], PW_BEAM_KINDS(INTEGER));
  if (pw_beam_tag_of(size) == PW_BEAM_TAG_BOXED) pw_beam_badarg(beam);
  return is_record(beam, arguments[0], arguments[1], size);
}

/* ---- Comparisons ---- */

#define COMPARISONS(X)                                                                             \
  X(exact, "=:=", pw_beam_compare_exact, 0, true)                                                  \
  X(not_exact, "=/=", pw_beam_compare_exact, 0, false)                                             \
  X(equal, "==", pw_beam_compare_equal, 0, true)                                                   \
  X(not_equal, "/=", pw_beam_compare_equal, 0, false)                                              \
  X(less, "<", pw_beam_compare_less, 0, true)                                                      \
  X(at_least, ">=", pw_beam_compare_less, 0, false)                                                \
  X(greater, ">", pw_beam_compare_less, 1, true)                                                   \
  X(at_most, "=<", pw_beam_compare_less, 1, false)

#define DEFINE_COMPARISON(name, symbol, test, first, wanted)                                       \
  static pw_beam_value bif_##name(pw_beam *beam, const pw_beam_value *arguments) {                 \
    return pw_beam_boolean(test(beam, arguments[first], arguments[1 - first]) == wanted);          \
  }
COMPARISONS(DEFINE_COMPARISON)

static pw_beam_value bif_min(pw_beam *beam, const pw_beam_value *arguments) {
  return arguments[pw_beam_compare_less(beam, arguments[1], arguments[0])];
}

static pw_beam_value bif_max(pw_beam *beam, const pw_beam_value *arguments) {
  return arguments[pw_beam_compare_less(beam, arguments[0], arguments[1])];
}

static pw_beam_value bif_cmp_term(pw_beam *beam, const pw_beam_value *arguments) {
  int order = pw_beam_compare_keys(beam, arguments[0], arguments[1]);
  return pw_beam_small((order > 0) - (order < 0));
}

/* ---- Logic ---- */

static bool expect_boolean(pw_beam *beam, pw_beam_value value) {
  value = as_boolean(beam, value);
  if (!value) pw_beam_badarg(beam);
  return value == PW_BEAM_TRUE;
}

static unsigned count_true(pw_beam *beam, const pw_beam_value *arguments) {
  unsigned first = expect_boolean(beam, arguments[0]);
  return first + expect_boolean(beam, arguments[1]);
}

static pw_beam_value bif_not(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_boolean(!expect_boolean(beam, arguments[0]));
}

static pw_beam_value bif_and(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_boolean(count_true(beam, arguments) == 2);
}

static pw_beam_value bif_or(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_boolean(count_true(beam, arguments) > 0);
}

static pw_beam_value bif_xor(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_boolean(count_true(beam, arguments) == 1);
}

#define LIST(name, kinds) {"erlang", #name, 1, bif_##name},
#define LIST_COMPARISON(name, symbol, test, first, wanted) {"erlang", symbol, 2, bif_##name},

const pw_beam_bif pw_beam_bifs_tests[] = {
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
