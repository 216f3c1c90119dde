/* Arrays of 64-bit integers that wrap around: the modules atomics and counters. */
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/order.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/node/bifs.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/bitwise.h"
#include "lang/beam/process/referent.h"
#include "lang/beam/value/map.h"

typedef struct pw_beam_atomics {
  pw_beam_value least, most;
  int64_t count;
  pw_beam_value *cells;
} pw_beam_atomics;

static pw_beam_value power_of_two(pw_beam *beam, int exponent) {
  return pw_beam_number_bsl(beam, pw_beam_small(1), pw_beam_small(exponent));
}

static pw_beam_value new_array(pw_beam *beam, pw_beam_value size, bool is_signed) {
  pw_beam_atomics *array = pw_arena_new(beam->heap, 1, sizeof *array);
  array->count = pw_beam_argument_integer(beam, size, 1, PW_BEAM_SMALL_MAX);
  pw_beam_reserve(beam, (uint64_t)array->count * sizeof *array->cells);
  array->cells = pw_arena_new(beam->heap, (size_t)array->count, sizeof *array->cells);
  for (int64_t i = 0; i < array->count; i++) array->cells[i] = pw_beam_small(0);
  pw_beam_value limit = power_of_two(beam, is_signed ? 63 : 64);
  array->least = is_signed ? pw_beam_number_negate(beam, limit) : pw_beam_small(0);
  array->most = pw_beam_number_subtract(beam, limit, pw_beam_small(1));
  pw_beam_referent *referent = pw_beam_referent_new(beam);
  referent->atomics = array;
  return referent->reference;
}

/* The lowest bit of the encoded options says whether the integers are signed. */
static pw_beam_value new_atomics(pw_beam *beam, const pw_beam_value *arguments) {
  return new_array(beam, arguments[0],
                   pw_beam_argument_integer(beam, arguments[1], 0, UINT8_MAX) & 1);
}

static pw_beam_value new_counters(pw_beam *beam, const pw_beam_value *arguments) {
  return new_array(beam, arguments[0], true);
}

static pw_beam_atomics *expect_array(pw_beam *beam, pw_beam_value reference) {
  pw_beam_atomics *array = pw_beam_referent_find(beam, reference)->atomics;
  if (!array) pw_beam_badarg(beam);
  return array;
}

/* From an array and an index. */
static pw_beam_value *expect_cell(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_atomics *array = expect_array(beam, arguments[0]);
  return &array->cells[pw_beam_argument_integer(beam, arguments[1], 1, array->count) - 1];
}

static pw_beam_value expect_between(pw_beam *beam, pw_beam_value value, pw_beam_value least,
                                    pw_beam_value most) {
  value = pw_beam_expect(beam, value, PW_BEAM_KINDS(INTEGER));
  if (pw_beam_compare_less(beam, value, least) || pw_beam_compare_less(beam, most, value))
    pw_beam_badarg(beam);
  return value;
}

static pw_beam_value expect_content(pw_beam *beam, pw_beam_value reference, pw_beam_value value) {
  const pw_beam_atomics *array = expect_array(beam, reference);
  return expect_between(beam, value, array->least, array->most);
}

static pw_beam_value get(pw_beam *beam, const pw_beam_value *arguments) {
  return *expect_cell(beam, arguments);
}

static pw_beam_value exchange(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value *cell = expect_cell(beam, arguments), old = *cell;
  *cell = expect_content(beam, arguments[0], arguments[2]);
  return old;
}

static pw_beam_value put(pw_beam *beam, const pw_beam_value *arguments) {
  exchange(beam, arguments);
  return PW_BEAM_ATOM(beam, "ok");
}

static pw_beam_value compare_exchange(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value *cell = expect_cell(beam, arguments);
  pw_beam_value desired = expect_content(beam, arguments[0], arguments[3]);
  if (!pw_beam_compare_exact(beam, *cell, expect_content(beam, arguments[0], arguments[2])))
    return *cell;
  *cell = desired;
  return PW_BEAM_ATOM(beam, "ok");
}

static pw_beam_value add_and_get(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_atomics *array = expect_array(beam, arguments[0]);
  pw_beam_value *cell = expect_cell(beam, arguments), modulus = power_of_two(beam, 64);
  pw_beam_value step =
      expect_between(beam, arguments[2], pw_beam_number_negate(beam, power_of_two(beam, 63)),
                     pw_beam_number_subtract(beam, modulus, pw_beam_small(1)));
  pw_beam_value sum = pw_beam_number_add(beam, *cell, step);
  if (pw_beam_compare_less(beam, array->most, sum))
    sum = pw_beam_number_subtract(beam, sum, modulus);
  else if (pw_beam_compare_less(beam, sum, array->least))
    sum = pw_beam_number_add(beam, sum, modulus);
  return *cell = sum;
}

static pw_beam_value add(pw_beam *beam, const pw_beam_value *arguments) {
  add_and_get(beam, arguments);
  return PW_BEAM_ATOM(beam, "ok");
}

static pw_beam_value describe(pw_beam *beam, pw_beam_value reference, size_t fields) {
  const pw_beam_atomics *array = expect_array(beam, reference);
  pw_beam_map_entry entries[] = {
      {PW_BEAM_ATOM(beam, "size"), pw_beam_small(array->count)},
      {PW_BEAM_ATOM(beam, "memory"), pw_beam_small(8 * array->count + 40)},
      {PW_BEAM_ATOM(beam, "min"), array->least},
      {PW_BEAM_ATOM(beam, "max"), array->most}};
  return pw_beam_new_map(beam->heap, beam->atoms, entries, fields);
}

static pw_beam_value describe_atomics(pw_beam *beam, const pw_beam_value *arguments) {
  return describe(beam, arguments[0], 4);
}

static pw_beam_value describe_counters(pw_beam *beam, const pw_beam_value *arguments) {
  return describe(beam, arguments[0], 2);
}

const pw_beam_bif pw_beam_bifs_atomics[] = {
    {"erts_internal", "atomics_new", 2, new_atomics},
    {"atomics", "get", 2, get},
    {"atomics", "put", 3, put},
    {"atomics", "add", 3, add},
    {"atomics", "add_get", 3, add_and_get},
    {"atomics", "exchange", 3, exchange},
    {"atomics", "compare_exchange", 4, compare_exchange},
    {"atomics", "info", 1, describe_atomics},
    {"erts_internal", "counters_new", 1, new_counters},
    {"erts_internal", "counters_get", 2, get},
    {"erts_internal", "counters_put", 3, put},
    {"erts_internal", "counters_add", 3, add},
    {"erts_internal", "counters_info", 1, describe_counters},
    {0},
};
