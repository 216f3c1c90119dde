/* The built-ins on tuples. */
#include "base/tunables.h"
#include "lang/beam/bif/bifs.h"
#include "lang/beam/bits/size.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/interval.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/ops/list.h"

#include <string.h>

enum { MAX_ARITY = (1 << 24) - 1, LARGE_ARITY = 1 << 16, CELLS_PER_STEP = 8 };

static const pw_beam_tuple *expect_tuple(pw_beam *beam, pw_beam_value value) {
  return pw_beam_as_tuple(pw_beam_expect(beam, value, PW_BEAM_KINDS(TUPLE)));
}

/* Counted from 0. */
static size_t expect_position(pw_beam *beam, pw_beam_value value, size_t count) {
  int64_t position = 0;
  if (!pw_beam_number_pick(beam, value, 1, (int64_t)count, &position)) pw_beam_badarg(beam);
  return (size_t)position - 1;
}

static pw_beam_tuple *new_tuple(pw_beam *beam, size_t arity) {
  if (arity > MAX_ARITY) pw_beam_badarg(beam);
  if (arity > LARGE_ARITY) pw_beam_reserve(beam, arity * sizeof(pw_beam_value));
  pw_beam_charge(beam, arity / CELLS_PER_STEP);
  return pw_beam_as_tuple(pw_beam_new_tuple(beam->heap, NULL, arity));
}

/* ---- element/2 with a symbolic position, which is within the tuple ---- */

static pw_term either(pw_beam *beam, pw_term a, pw_term b) {
  return pw_term_binary(beam->terms, PW_OP_OR, a, b);
}

static pw_beam_value cell_at(const pw_beam_tuple *tuple, size_t index) {
  return pw_beam_peek(tuple->elements[index]);
}

/* The cells for a table that is indexed by position. */
static uint64_t *new_cells(pw_beam *beam, const pw_beam_tuple *tuple) {
  return pw_arena_new(beam->heap, tuple->box.size + 1, sizeof(uint64_t));
}

static pw_term look_up(pw_beam *beam, const pw_beam_tuple *tuple, const uint64_t *cells,
                       pw_beam_interval range, pw_beam_value position) {
  size_t count = tuple->box.size + 1;
  pw_table table = pw_term_table(beam->terms, (pw_sort)pw_beam_interval_width(range), cells, count);
  unsigned width = pw_beam_interval_width((pw_beam_interval){0, count - 1});
  pw_term bits = pw_term_lookup(beam->terms, table, pw_beam_number_low_bits(beam, position, width));
  return pw_beam_packed_from_bits(beam->terms, bits, range);
}

static pw_term holds(pw_beam *beam, const pw_beam_tuple *tuple, pw_beam_value position,
                     pw_beam_value cell) {
  pw_term found = PW_FALSE;
  for (int64_t low = 0, size = tuple->box.size; low < size; low++) {
    if (cell_at(tuple, (size_t)low) != cell) continue;
    int64_t high = low + 1;
    while (high < size && cell_at(tuple, (size_t)high) == cell) high++;
    found = either(beam, found, pw_beam_number_within(beam, position, low + 1, high));
    low = high;
  }
  pw_beam_charge(beam, tuple->box.size / CELLS_PER_STEP);
  return found;
}

static pw_beam_value packed_cell(pw_beam *beam, const pw_beam_tuple *tuple, pw_beam_value position,
                                 pw_beam_interval range) {
  uint64_t *cells = new_cells(beam, tuple),
           mask = (UINT64_C(1) << pw_beam_interval_width(range)) - 1;
  for (size_t i = 0; i < tuple->box.size; i++)
    if (pw_beam_is_small(cell_at(tuple, i)))
      cells[i + 1] = (uint64_t)pw_beam_small_number(cell_at(tuple, i)) & mask;
  return pw_beam_number_from_term(beam, look_up(beam, tuple, cells, range, position));
}

/* A chain of if-then-else terms, for a position that is an unbounded integer. A table would need it
 * as a bit-vector, which is slow to solve. */
static pw_beam_value chosen_cell(pw_beam *beam, const pw_beam_tuple *tuple,
                                 pw_beam_value position) {
  pw_term result = PW_NO_TERM;
  for (size_t i = tuple->box.size; i--;) {
    if (!pw_beam_is_small(cell_at(tuple, i))) continue;
    pw_term cell = pw_beam_number_term(beam, cell_at(tuple, i));
    pw_term here = pw_beam_number_equal(beam, position, pw_beam_small((int64_t)i + 1));
    result = result ? pw_term_if(beam->terms, here, cell, result) : cell;
  }
  return pw_beam_number_from_term(beam, result);
}

static bool is_first_of_its_value(const pw_beam_tuple *tuple, size_t index) {
  for (size_t i = index; i--;)
    if (cell_at(tuple, i) == cell_at(tuple, index)) return false;
  return true;
}

/* A byte that indexes a table is most likely being decoded. A text gets past the decoder only if
 * each of its bytes has an integer there, so that side is taken first. */
static bool is_decodable(pw_beam_decision decision, pw_beam_value position, pw_term condition) {
  if (pw_beam_is_packed(decision.beam->terms, pw_beam_as_term(position)))
    pw_path_lean(decision.beam->path, condition);
  return pw_beam_decision_branch(decision, condition);
}

/* The small integers together are one path, and each other value is another. */
static pw_beam_value symbolic_element(pw_beam_decision decision, const pw_beam_tuple *tuple,
                                      pw_beam_value position) {
  pw_beam *beam = decision.beam;
  pw_beam_interval range = {PW_BEAM_INTERVAL_INFINITY, -PW_BEAM_INTERVAL_INFINITY};
  for (size_t i = 0; i < tuple->box.size; i++) {
    pw_beam_value cell = cell_at(tuple, i);
    int64_t number = pw_beam_small_number(cell);
    if (pw_beam_is_small(cell))
      range = pw_beam_interval_union(range, (pw_beam_interval){number, number});
    else if (is_first_of_its_value(tuple, i) &&
             !is_decodable(decision, position,
                           pw_term_not(beam->terms, holds(beam, tuple, position, cell))))
      return cell;
  }
  pw_beam_charge(beam, tuple->box.size / CELLS_PER_STEP);
  if (range.low > range.high) pw_beam_stop(beam, PW_END_INFEASIBLE, "no such element");
  if (range.low == range.high) return pw_beam_small((int64_t)range.low);
  return pw_beam_is_packed(beam->terms, pw_beam_as_term(position))
             ? packed_cell(beam, tuple, position, range)
             : chosen_cell(beam, tuple, position);
}

static pw_beam_value bif_element(pw_beam *beam, const pw_beam_value *arguments) {
  if (!pw_beam_is(beam, arguments[0], PW_BEAM_KINDS(INTEGER))) pw_beam_badarg(beam);
  const pw_beam_tuple *tuple = expect_tuple(beam, arguments[1]);
  pw_beam_value position = pw_beam_force(beam, arguments[0]);
  if (!pw_beam_is_term(position) || tuple->box.size > PW_TUNED(beam_tuple_table))
    return tuple->elements[expect_position(beam, position, tuple->box.size)];
  pw_beam_decision decision = pw_beam_decision_open(beam);
  if (!is_decodable(decision, position, pw_beam_number_within(beam, position, 1, tuple->box.size)))
    pw_beam_badarg(beam);
  return symbolic_element(decision, tuple, position);
}

/* ---- Building ---- */

/* The tuple with `removed` elements at the index replaced by `added`, if that is a value. */
static pw_beam_value splice(pw_beam *beam, const pw_beam_tuple *tuple, size_t index, size_t removed,
                            pw_beam_value added) {
  size_t after = tuple->box.size - index - removed;
  pw_beam_tuple *result = new_tuple(beam, index + (added != PW_BEAM_NO_VALUE) + after);
  memcpy(result->elements, tuple->elements, index * sizeof(pw_beam_value));
  if (added) result->elements[index] = added;
  memcpy(result->elements + result->box.size - after, tuple->elements + index + removed,
         after * sizeof(pw_beam_value));
  return pw_beam_boxed(result);
}

static pw_beam_value bif_setelement(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_tuple *tuple = expect_tuple(beam, arguments[1]);
  return splice(beam, tuple, expect_position(beam, arguments[0], tuple->box.size), 1, arguments[2]);
}

static pw_beam_value bif_insert_element(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_tuple *tuple = expect_tuple(beam, arguments[1]);
  size_t index = expect_position(beam, arguments[0], tuple->box.size + 1);
  return splice(beam, tuple, index, 0, arguments[2]);
}

static pw_beam_value bif_delete_element(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_tuple *tuple = expect_tuple(beam, arguments[1]);
  return splice(beam, tuple, expect_position(beam, arguments[0], tuple->box.size), 1,
                PW_BEAM_NO_VALUE);
}

static pw_beam_value bif_append_element(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_tuple *tuple = expect_tuple(beam, arguments[0]);
  return splice(beam, tuple, tuple->box.size, 0, arguments[1]);
}

static pw_beam_value bif_make_tuple(pw_beam *beam, const pw_beam_value *arguments) {
  int64_t arity = 0;
  if (!pw_beam_number_pick(beam, arguments[0], 0, MAX_ARITY, &arity)) pw_beam_badarg(beam);
  pw_beam_tuple *tuple = new_tuple(beam, (size_t)arity);
  for (int64_t i = 0; i < arity; i++) tuple->elements[i] = arguments[1];
  return pw_beam_boxed(tuple);
}

static pw_beam_value bif_make_tuple_with(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_tuple *tuple = pw_beam_as_tuple(bif_make_tuple(beam, arguments));
  pw_beam_value rest = arguments[2], head = PW_BEAM_NO_VALUE;
  while (pw_beam_list_next(beam, &rest, &head)) {
    const pw_beam_value *pair = pw_beam_list_expect_pair(beam, head);
    tuple->elements[expect_position(beam, pair[0], tuple->box.size)] = pair[1];
  }
  pw_beam_list_expect_end(beam, rest);
  return pw_beam_boxed(tuple);
}

static pw_beam_value bif_list_to_tuple(pw_beam *beam, const pw_beam_value *arguments) {
  size_t count = 0;
  const pw_beam_value *elements = pw_beam_list_elements(beam, arguments[0], &count);
  if (count > MAX_ARITY) pw_beam_badarg(beam);
  return pw_beam_new_tuple(beam->heap, elements, count);
}

static pw_beam_value bif_tuple_to_list(pw_beam *beam, const pw_beam_value *arguments) {
  const pw_beam_tuple *tuple = expect_tuple(beam, arguments[0]);
  pw_beam_charge(beam, tuple->box.size);
  return pw_beam_new_list(beam->heap, tuple->elements, tuple->box.size, PW_BEAM_NIL);
}

static pw_beam_value bif_tuple_size(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_small(expect_tuple(beam, arguments[0])->box.size);
}

static pw_beam_value bif_size(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_value value =
      pw_beam_expect(beam, arguments[0], PW_BEAM_KINDS(TUPLE) | PW_BEAM_KINDS(BITS));
  if (pw_beam_kind_of(value) == PW_BEAM_KIND_TUPLE) return bif_tuple_size(beam, &value);
  return pw_beam_bits_byte_size(beam, pw_beam_as_bits(value));
}

const pw_beam_bif pw_beam_bifs_tuples[] = {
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
