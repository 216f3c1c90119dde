#include "lang/beam/ops/list.h"

#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/lists.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/ops/arithmetic.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/map.h"

bool pw_beam_list_next(pw_beam *beam, pw_beam_value *list, pw_beam_value *head) {
  if (!pw_beam_is(beam, *list, PW_BEAM_KINDS(CONS))) return false;
  const pw_beam_cons *cell = pw_beam_as_cons(pw_beam_force(beam, *list));
  pw_beam_charge(beam, 1);
  *head = cell->head;
  *list = cell->tail;
  return true;
}

bool pw_beam_list_is_end(pw_beam *beam, pw_beam_value rest) {
  return pw_beam_is(beam, rest, PW_BEAM_KINDS(NIL));
}

void pw_beam_list_expect_end(pw_beam *beam, pw_beam_value rest) {
  if (!pw_beam_list_is_end(beam, rest)) pw_beam_badarg(beam);
}

pw_beam_value *pw_beam_list_elements(pw_beam *beam, pw_beam_value list, size_t *count) {
  pw_beam_value rest = list, head = PW_BEAM_NO_VALUE;
  for (*count = 0; pw_beam_list_next(beam, &rest, &head);) ++*count;
  pw_beam_list_expect_end(beam, rest);
  pw_beam_value *elements = pw_beam_allocate(beam->heap, *count * sizeof *elements);
  for (size_t i = 0; i < *count; i++) {
    const pw_beam_cons *cell = pw_beam_as_cons(pw_beam_force(beam, list));
    elements[i] = cell->head;
    list = cell->tail;
  }
  return elements;
}

const pw_beam_value *pw_beam_list_expect_pair(pw_beam *beam, pw_beam_value element) {
  element = pw_beam_peek(element);
  if (pw_beam_is_lazy(element) && !pw_beam_lazy_is_tuple(beam, element, 2)) pw_beam_badarg(beam);
  const pw_beam_tuple *pair = pw_beam_as_tuple(pw_beam_expect(beam, element, PW_BEAM_KINDS(TUPLE)));
  if (pair->box.size != 2) pw_beam_badarg(beam);
  return pair->elements;
}

pw_beam_value pw_beam_list_length(pw_beam *beam, pw_beam_value list) {
  int64_t count = 0;
  for (pw_beam_value head = PW_BEAM_NO_VALUE;; count++) {
    int64_t start = count;
    for (; pw_beam_is_cons(list = pw_beam_peek(list)); count++) list = pw_beam_as_cons(list)->tail;
    pw_beam_charge(beam, (uint64_t)(count - start));
    pw_beam_value rest = pw_beam_is_lazy(list) ? pw_beam_lazy_length(beam, list) : PW_BEAM_NO_VALUE;
    if (rest) return pw_beam_number_add(beam, rest, pw_beam_small(count));
    if (!pw_beam_list_next(beam, &list, &head)) break;
  }
  return pw_beam_list_is_end(beam, list) ? pw_beam_small(count) : PW_BEAM_NO_VALUE;
}

pw_beam_value pw_beam_list_keys(pw_beam *beam, pw_beam_value map) {
  pw_beam_columns columns = pw_beam_map_columns(beam->heap, map);
  pw_beam_charge(beam, columns.count);
  return pw_beam_new_list(beam->heap, columns.keys, columns.count, PW_BEAM_NIL);
}

pw_beam_value pw_beam_list_pairs(pw_beam *beam, pw_beam_value map) {
  pw_beam_columns columns = pw_beam_map_columns(beam->heap, map);
  pw_beam_list_builder pairs = {0};
  pw_beam_charge(beam, columns.count);
  for (size_t i = 0; i < columns.count; i++)
    pw_beam_list_add(beam->heap, &pairs,
                     PW_BEAM_TUPLE(beam->heap, columns.keys[i], columns.values[i]));
  return pw_beam_list_finish(&pairs, PW_BEAM_NIL);
}
