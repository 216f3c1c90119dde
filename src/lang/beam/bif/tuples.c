/* The built-ins on tuples. */
#include "lang/beam/bif/bif.h"
#include "lang/beam/input/lazy.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/decision.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/number.h"
#include "lang/beam/value/span.h"

#include <string.h>

enum { MAX_ARITY = (1 << 24) - 1, MAX_TABLE = 1 << 16, CELLS_PER_STEP = 8 };

static const pw_tuple *expect_tuple(pw_beam *beam, pw_value value) {
  return pw_value_tuple(pw_beam_expect(beam, value, PW_KINDS(TUPLE)));
}

/* Counted from 0. */
static size_t expect_position(pw_beam *beam, pw_value value, size_t count) {
  int64_t position = 0;
  if (!pw_number_pick(beam, value, 1, (int64_t)count, &position)) pw_beam_badarg(beam);
  return (size_t)position - 1;
}

static pw_tuple *new_tuple(pw_beam *beam, size_t arity) {
  if (arity > MAX_ARITY) pw_beam_badarg(beam);
  if (arity > MAX_TABLE) pw_beam_reserve(beam, arity * sizeof(pw_value));
  pw_beam_charge(beam, arity / CELLS_PER_STEP);
  return pw_value_tuple(pw_value_new_tuple(beam->heap, NULL, arity));
}

/* ---- element/2 with a symbolic position, which is within the tuple ---- */

static pw_term either(pw_beam *beam, pw_term a, pw_term b) {
  return pw_term_binary(beam->terms, PW_OP_OR, a, b);
}

static pw_value cell_at(const pw_tuple *tuple, size_t index) {
  return pw_beam_peek(tuple->elements[index]);
}

/* The cells for a table that is indexed by position. */
static uint64_t *new_cells(pw_beam *beam, const pw_tuple *tuple) {
  return pw_arena_new(beam->heap, tuple->box.size + 1, sizeof(uint64_t));
}

static pw_term look_up(pw_beam *beam, const pw_tuple *tuple, const uint64_t *cells, pw_span span,
                       pw_value position) {
  size_t count = tuple->box.size + 1;
  pw_table table = pw_term_table(beam->terms, (pw_sort)pw_span_width(span), cells, count);
  unsigned width = pw_span_width((pw_span){0, count - 1});
  pw_term bits = pw_term_lookup(beam->terms, table, pw_number_low_bits(beam, position, width));
  return pw_span_unpack(beam->terms, bits, span);
}

static pw_term holds(pw_beam *beam, const pw_tuple *tuple, pw_value position, pw_value cell) {
  pw_term found = PW_FALSE;
  for (int64_t low = 0, size = tuple->box.size; low < size; low++) {
    if (cell_at(tuple, (size_t)low) != cell) continue;
    int64_t high = low + 1;
    while (high < size && cell_at(tuple, (size_t)high) == cell) high++;
    found = either(beam, found, pw_number_within(beam, position, low + 1, high));
    low = high;
  }
  pw_beam_charge(beam, tuple->box.size / CELLS_PER_STEP);
  return found;
}

static pw_value packed_cell(pw_beam *beam, const pw_tuple *tuple, pw_value position, pw_span span) {
  uint64_t *cells = new_cells(beam, tuple), mask = (UINT64_C(1) << pw_span_width(span)) - 1;
  for (size_t i = 0; i < tuple->box.size; i++)
    if (pw_value_is_small(cell_at(tuple, i)))
      cells[i + 1] = (uint64_t)pw_value_small_number(cell_at(tuple, i)) & mask;
  return pw_number_from_term(beam, look_up(beam, tuple, cells, span, position));
}

/* A position that is an unbounded integer would make a poor index for a table of bit-vectors. */
static pw_value chosen_cell(pw_beam *beam, const pw_tuple *tuple, pw_value position) {
  pw_term result = PW_NO_TERM;
  for (size_t i = tuple->box.size; i--;) {
    if (!pw_value_is_small(cell_at(tuple, i))) continue;
    pw_term cell = pw_number_term(beam, cell_at(tuple, i));
    pw_term here = pw_number_equal(beam, position, pw_value_small((int64_t)i + 1));
    result = result ? pw_term_if(beam->terms, here, cell, result) : cell;
  }
  return pw_number_from_term(beam, result);
}

static bool is_first_of_its_value(const pw_tuple *tuple, size_t index) {
  for (size_t i = index; i--;)
    if (cell_at(tuple, i) == cell_at(tuple, index)) return false;
  return true;
}

/* The small integers together are one path, and each other value is another. */
static pw_value symbolic_element(pw_decision decision, const pw_tuple *tuple, pw_value position) {
  pw_beam *beam = decision.beam;
  pw_span span = {PW_SPAN_ENDLESS, -PW_SPAN_ENDLESS};
  for (size_t i = 0; i < tuple->box.size; i++) {
    pw_value cell = cell_at(tuple, i);
    int64_t number = pw_value_small_number(cell);
    if (pw_value_is_small(cell))
      span = pw_span_union(span, (pw_span){number, number});
    else if (is_first_of_its_value(tuple, i) &&
             pw_decision_branch(decision, holds(beam, tuple, position, cell)))
      return cell;
  }
  pw_beam_charge(beam, tuple->box.size / CELLS_PER_STEP);
  if (span.low > span.high) pw_beam_stop(beam, PW_END_INFEASIBLE, "no such element");
  if (span.low == span.high) return pw_value_small((int64_t)span.low);
  return pw_span_is_packed(beam->terms, pw_value_term(position))
             ? packed_cell(beam, tuple, position, span)
             : chosen_cell(beam, tuple, position);
}

static pw_value bif_element(pw_beam *beam, const pw_value *arguments) {
  if (!pw_beam_is(beam, arguments[0], PW_KINDS(INTEGER))) pw_beam_badarg(beam);
  const pw_tuple *tuple = expect_tuple(beam, arguments[1]);
  pw_value position = pw_beam_force(beam, arguments[0]);
  if (!pw_value_is_term(position) || tuple->box.size > MAX_TABLE)
    return tuple->elements[expect_position(beam, position, tuple->box.size)];
  pw_decision decision = pw_decision_open(beam);
  if (!pw_decision_branch(decision, pw_number_within(beam, position, 1, tuple->box.size)))
    pw_beam_badarg(beam);
  return symbolic_element(decision, tuple, position);
}

/* ---- Building ---- */

/* The tuple with `removed` elements at the index replaced by `added`, if that is a value. */
static pw_value splice(pw_beam *beam, const pw_tuple *tuple, size_t index, size_t removed,
                       pw_value added) {
  size_t after = tuple->box.size - index - removed;
  pw_tuple *result = new_tuple(beam, index + (added != PW_NO_VALUE) + after);
  memcpy(result->elements, tuple->elements, index * sizeof(pw_value));
  if (added) result->elements[index] = added;
  memcpy(result->elements + result->box.size - after, tuple->elements + index + removed,
         after * sizeof(pw_value));
  return pw_value_boxed(result);
}

static pw_value bif_setelement(pw_beam *beam, const pw_value *arguments) {
  const pw_tuple *tuple = expect_tuple(beam, arguments[1]);
  return splice(beam, tuple, expect_position(beam, arguments[0], tuple->box.size), 1, arguments[2]);
}

static pw_value bif_insert_element(pw_beam *beam, const pw_value *arguments) {
  const pw_tuple *tuple = expect_tuple(beam, arguments[1]);
  size_t index = expect_position(beam, arguments[0], tuple->box.size + 1);
  return splice(beam, tuple, index, 0, arguments[2]);
}

static pw_value bif_delete_element(pw_beam *beam, const pw_value *arguments) {
  const pw_tuple *tuple = expect_tuple(beam, arguments[1]);
  return splice(beam, tuple, expect_position(beam, arguments[0], tuple->box.size), 1, PW_NO_VALUE);
}

static pw_value bif_append_element(pw_beam *beam, const pw_value *arguments) {
  const pw_tuple *tuple = expect_tuple(beam, arguments[0]);
  return splice(beam, tuple, tuple->box.size, 0, arguments[1]);
}

static pw_value bif_make_tuple(pw_beam *beam, const pw_value *arguments) {
  int64_t arity = 0;
  if (!pw_number_pick(beam, arguments[0], 0, MAX_ARITY, &arity)) pw_beam_badarg(beam);
  pw_tuple *tuple = new_tuple(beam, (size_t)arity);
  for (int64_t i = 0; i < arity; i++) tuple->elements[i] = arguments[1];
  return pw_value_boxed(tuple);
}

static pw_value bif_make_tuple_with(pw_beam *beam, const pw_value *arguments) {
  pw_tuple *tuple = pw_value_tuple(bif_make_tuple(beam, arguments));
  pw_value rest = arguments[2], head = PW_NO_VALUE;
  while (pw_list_next(beam, &rest, &head)) {
    const pw_value *pair = pw_list_expect_pair(beam, head);
    tuple->elements[expect_position(beam, pair[0], tuple->box.size)] = pair[1];
  }
  pw_list_expect_end(beam, rest);
  return pw_value_boxed(tuple);
}

static pw_value bif_list_to_tuple(pw_beam *beam, const pw_value *arguments) {
  size_t count = 0;
  const pw_value *elements = pw_list_elements(beam, arguments[0], &count);
  if (count > MAX_ARITY) pw_beam_badarg(beam);
  return pw_value_new_tuple(beam->heap, elements, count);
}

static pw_value bif_tuple_to_list(pw_beam *beam, const pw_value *arguments) {
  const pw_tuple *tuple = expect_tuple(beam, arguments[0]);
  pw_beam_charge(beam, tuple->box.size);
  return pw_value_new_list(beam->heap, tuple->elements, tuple->box.size, PW_NIL);
}

static pw_value bif_tuple_size(pw_beam *beam, const pw_value *arguments) {
  return pw_value_small(expect_tuple(beam, arguments[0])->box.size);
}

static pw_value bif_size(pw_beam *beam, const pw_value *arguments) {
  pw_value value = pw_beam_expect(beam, arguments[0], PW_KINDS(TUPLE) | PW_KINDS(BITS));
  if (pw_value_kind(value) == PW_KIND_TUPLE) return bif_tuple_size(beam, &value);
  return pw_bits_byte_size(beam, pw_value_bits(value));
}

const pw_bif pw_bifs_tuples[] = {
    {"erlang", "element", 2, bif_element},
    {"erlang", "setelement", 3, bif_setelement},
    {"erlang", "insert_element", 3, bif_insert_element},
    {"erlang", "delete_element", 2, bif_delete_element},
    {"erlang", "append_element", 2, bif_append_element},
    {"erlang", "make_tuple", 2, bif_make_tuple},
    {"erlang", "make_tuple", 3, bif_make_tuple_with},
    {"erlang", "list_to_tuple", 1, bif_list_to_tuple},
    {"erlang", "tuple_to_list", 1, bif_tuple_to_list},
    {"erlang", "tuple_size", 1, bif_tuple_size},
    {"erlang", "size", 1, bif_size},
    {0},
};
