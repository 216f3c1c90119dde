#include "lang/beam/lazy/scalars.h"

#include "base/utf8.h"
#include "lang/beam/input/member.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/machine.h"
#include "lang/beam/machine/question.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/float_term.h"
#include "lang/beam/number/interval.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/number.h"

#include <assert.h>
#include <float.h>

/* The two bounds are assumed one by one, so that the solver can keep them as the variable's domain.
 */
static void assume_between(pw_beam *beam, pw_term variable, pw_term low, pw_term high) {
  pw_terms *terms = beam->terms;
  if (low)
    pw_beam_assume(beam,
                   pw_term_not(terms, pw_term_binary(terms, PW_OP_SIGNED_LESS, variable, low)));
  if (high)
    pw_beam_assume(beam,
                   pw_term_not(terms, pw_term_binary(terms, PW_OP_SIGNED_LESS, high, variable)));
}

pw_term pw_beam_lazy_new_count(pw_beam *beam, int64_t least, int64_t most, int64_t seed) {
  pw_terms *terms = beam->terms;
  pw_term count = pw_path_fresh(beam->path, PW_SORT_INTEGER, PW_PREFER_UNSIGNED,
                                pw_beam_integer_constant(terms, seed));
  assume_between(beam, count, pw_beam_integer_constant(terms, least),
                 pw_beam_integer_constant(terms, PW_MAX(most, seed)));
  return count;
}

/* ---- Numbers ---- */

pw_term pw_beam_type_in_range(pw_beam *beam, const pw_beam_type *type, pw_beam_value integer) {
  pw_terms *terms = beam->terms;
  pw_term somewhere = PW_FALSE;
  for (uint32_t i = 0; i < type->count; i++) {
    const pw_beam_shape *shape = type->shapes[i];
    if (shape->kind != PW_BEAM_KIND_INTEGER) continue;
    pw_beam_value low = shape->range.low, high = shape->range.high;
    pw_term above = low ? pw_term_not(terms, pw_beam_number_less(beam, integer, low)) : PW_TRUE;
    pw_term below = high ? pw_term_not(terms, pw_beam_number_less(beam, high, integer)) : PW_TRUE;
    pw_term here = pw_term_binary(terms, PW_OP_AND, above, below);
    somewhere = pw_term_binary(terms, PW_OP_OR, somewhere, here);
  }
  return somewhere;
}

pw_beam_value pw_beam_lazy_sample_integer(pw_beam *beam, const pw_beam_shape *shape,
                                          uint32_t index) {
  pw_beam_value low = shape->range.low, high = shape->range.high, start = pw_beam_small(0);
  bool is_negative = high && pw_beam_number_order(high, start) < 0;
  if (is_negative) start = high;
  if (low && pw_beam_number_order(low, start) > 0) start = low;
  if (!index) return start;
  pw_beam_number_view view;
  (is_negative ? mpz_sub_ui : mpz_add_ui)(beam->scratch[0], pw_beam_number_read(start, &view),
                                          index);
  pw_beam_value sample = pw_beam_new_bignum(beam->heap, beam->scratch[0]);
  return pw_beam_shape_admits_ground(shape, sample) ? sample : PW_BEAM_NO_VALUE;
}

pw_beam_value pw_beam_force_integer(pw_beam *beam, pw_beam_lazy *lazy) {
  assert(lazy->type.kinds == PW_BEAM_KINDS(INTEGER));
  const pw_beam_shape *shape = lazy->type.shapes[0];
  pw_beam_value low = shape->range.low, high = shape->range.high;
  bool is_character = low == pw_beam_small(0) && high == pw_beam_small(PW_UTF8_LAST_CODE);
  pw_beam_value simplest = pw_beam_lazy_sample_integer(beam, shape, is_character ? 'a' : 0);
  bool is_one_range = lazy->type.count == 1;
  if (beam->lazy->has_ended || (is_one_range && low && low == high)) return simplest;

  pw_term seed = pw_beam_number_term(beam, lazy->seed ? lazy->seed : simplest);
  pw_term variable = pw_path_fresh(beam->path, PW_SORT_INTEGER,
                                   is_character ? PW_PREFER_TEXT : PW_PREFER_SIGNED, seed);
  pw_beam_value integer = pw_beam_number_from_term(beam, variable);
  if (is_character)
    beam->lazy->characters = pw_beam_new_cons(beam->heap, integer, beam->lazy->characters);
  if (is_one_range)
    assume_between(beam, variable, low ? pw_beam_number_term(beam, low) : PW_NO_TERM,
                   high ? pw_beam_number_term(beam, high) : PW_NO_TERM);
  else
    pw_beam_assume(beam, pw_beam_type_in_range(beam, &lazy->type, integer));
  return integer;
}

pw_beam_value pw_beam_force_float(pw_beam *beam, pw_beam_lazy *lazy) {
  assert(lazy->type.kinds == PW_BEAM_KINDS(FLOAT));
  if (beam->lazy->has_ended) return pw_beam_new_float(beam->heap, 0);
  pw_terms *terms = beam->terms;
  pw_term seed = lazy->seed ? pw_beam_number_term(beam, lazy->seed) : PW_NO_TERM;
  pw_term variable = pw_path_fresh(beam->path, PW_SORT_DOUBLE, PW_PREFER_SIGNED, seed);
  pw_term most = pw_beam_float_constant(terms, DBL_MAX),
          least = pw_beam_float_constant(terms, -DBL_MAX);
  pw_beam_assume(beam, pw_term_binary(terms, PW_OP_FLOAT_AT_MOST, least, variable));
  pw_beam_assume(beam, pw_term_binary(terms, PW_OP_FLOAT_AT_MOST, variable, most));
  return pw_beam_number_from_term(beam, variable);
}

/* ---- Bitstrings ---- */

/* The condition that the shape allows `fixed` bits and `extra` bytes. */
static pw_term size_condition(pw_terms *terms, const pw_beam_shape *shape, int64_t fixed,
                              pw_term extra) {
  int64_t spare = fixed - (int64_t)shape->bits.base, unit = (int64_t)shape->bits.unit;
  pw_term least = pw_beam_integer_constant(terms, spare > 0 ? -(spare / 8) : (7 - spare) / 8);
  if (!unit) return spare % 8 ? PW_FALSE : pw_term_binary(terms, PW_OP_EQUAL, extra, least);
  pw_term enough = pw_term_not(terms, pw_term_binary(terms, PW_OP_SIGNED_LESS, extra, least));
  if (8 % unit == 0) return spare % unit ? PW_FALSE : enough;
  pw_term size = pw_term_binary(terms, PW_OP_MULTIPLY, extra, pw_beam_integer_constant(terms, 8));
  size = pw_term_binary(terms, PW_OP_ADD, size, pw_beam_integer_constant(terms, spare));
  size = pw_term_binary(terms, PW_OP_SIGNED_REMAINDER, size, pw_beam_integer_constant(terms, unit));
  pw_term whole = pw_term_binary(terms, PW_OP_EQUAL, size, pw_beam_integer_constant(terms, 0));
  return pw_term_binary(terms, PW_OP_AND, enough, whole);
}

bool pw_beam_shape_admits_bits(pw_beam *beam, const pw_beam_shape *shape, pw_beam_value value) {
  const pw_beam_bits *bits = pw_beam_as_bits(value);
  if (!bits->extra) return pw_beam_shape_admits_size(shape, (uint64_t)bits->size);
  return pw_beam_branch(beam, size_condition(beam->terms, shape, bits->size, bits->extra));
}

/* Decides how many bits follow the last whole byte. Returns the seed's size or the least. */
static uint64_t decide_odd_bits(pw_beam *beam, pw_beam_lazy *lazy, const pw_beam_shape *shape) {
  uint64_t base = shape->bits.base, unit = shape->bits.unit;
  uint32_t count = 1, seeded = 0;
  uint64_t seed_size = lazy->seed ? (uint64_t)pw_beam_as_bits(lazy->seed)->size : base;
  for (; count * unit % 8; count++)
    if ((base + count * unit) % 8 == seed_size % 8) seeded = count;
  uint32_t chosen = pw_beam_lazy_ask(beam, lazy, count, seeded);
  if (chosen == seeded) return seed_size;
  lazy->seed = PW_BEAM_NO_VALUE;
  return base + chosen * unit;
}

static void seed_bytes(pw_beam *beam, pw_beam_store *store, pw_beam_value seed) {
  const pw_beam_bits *bits = pw_beam_as_bits(seed);
  store->reach = (uint32_t)(bits->size + 7) / 8;
  for (uint32_t i = 0; (int64_t)i * 8 < bits->size; i++)
    pw_path_seed(beam->path, pw_term_variable(beam->terms, 8, store->group, i),
                 pw_term_constant(beam->terms, 8, bits->store->bytes[bits->offset / 8 + i]));
}

pw_beam_value pw_beam_force_bits(pw_beam *beam, pw_beam_lazy *lazy) {
  assert(lazy->type.kinds == PW_BEAM_KINDS(BITS));
  pw_beam_lazy_state *state = beam->lazy;
  const pw_beam_shape *shape = pw_beam_lazy_choose_shape(beam, lazy);
  if (state->has_ended) {
    size_t bytes = shape->bits.base / 8 + 1;
    return pw_beam_new_bits(beam->heap, pw_arena_new(beam->heap, bytes, 1), shape->bits.base);
  }
  int64_t size = (int64_t)decide_odd_bits(beam, lazy, shape);
  pw_beam_store *store = pw_beam_allocate(beam->heap, sizeof *store);
  *store = (pw_beam_store){.is_input = true, .group = PW_MAX_INPUTS + 1 + state->stores++};
  pw_beam_bits *bits = pw_beam_allocate(beam->heap, sizeof *bits);
  *bits = (pw_beam_bits){.box = {PW_BEAM_KIND_BITS, 0}, .store = store, .size = size};
  if (lazy->seed) seed_bytes(beam, store, lazy->seed);
  if (shape->bits.unit) {
    pw_beam_rely_on(beam, PW_BEAM_ASSUME_BINARY_SIZE);
    bits->size = size % 8;
    bits->extra = pw_beam_lazy_new_count(beam, 0, PW_BEAM_MAX_INPUT_BYTES, size / 8);
    pw_beam_assume(beam, size_condition(beam->terms, shape, bits->size, bits->extra));
    if (shape->bits.is_text) store->text_size = bits->extra;
  }
  beam->sized_inputs = pw_beam_new_cons(beam->heap, pw_beam_boxed(bits), beam->sized_inputs);
  return pw_beam_boxed(bits);
}
