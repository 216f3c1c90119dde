#include "lang/beam/value/list.h"

#include "lang/beam/input/lazy.h"
#include "lang/beam/value/number.h"

bool pw_list_next(pw_beam *beam, pw_value *list, pw_value *head) {
  if (!pw_beam_is(beam, *list, PW_KINDS(CONS))) return false;
  const pw_cons *cell = pw_value_cons(pw_beam_force(beam, *list));
  pw_beam_charge(beam, 1);
  *head = cell->head;
  *list = cell->tail;
  return true;
}

bool pw_list_is_end(pw_beam *beam, pw_value rest) { return pw_beam_is(beam, rest, PW_KINDS(NIL)); }

void pw_list_expect_end(pw_beam *beam, pw_value rest) {
  if (!pw_list_is_end(beam, rest)) pw_beam_badarg(beam);
}

pw_value *pw_list_elements(pw_beam *beam, pw_value list, size_t *count) {
  pw_value rest = list, head = PW_NO_VALUE;
  for (*count = 0; pw_list_next(beam, &rest, &head);) ++*count;
  pw_list_expect_end(beam, rest);
  pw_value *elements = pw_value_allocate(beam->heap, *count * sizeof *elements);
  for (size_t i = 0; i < *count; i++) {
    const pw_cons *cell = pw_value_cons(pw_beam_force(beam, list));
    elements[i] = cell->head;
    list = cell->tail;
  }
  return elements;
}

const pw_value *pw_list_expect_pair(pw_beam *beam, pw_value element) {
  element = pw_beam_peek(element);
  if (pw_value_is_lazy(element) && !pw_lazy_is_tuple(beam, element, 2)) pw_beam_badarg(beam);
  const pw_tuple *pair = pw_value_tuple(pw_beam_expect(beam, element, PW_KINDS(TUPLE)));
  if (pair->box.size != 2) pw_beam_badarg(beam);
  return pair->elements;
}

pw_value pw_list_length(pw_beam *beam, pw_value list) {
  int64_t count = 0;
  for (pw_value head = PW_NO_VALUE;; count++) {
    int64_t start = count;
    for (; pw_value_is_cons(list = pw_beam_peek(list)); count++) list = pw_value_cons(list)->tail;
    pw_beam_charge(beam, (uint64_t)(count - start));
    pw_value rest = pw_value_is_lazy(list) ? pw_lazy_length(beam, list) : PW_NO_VALUE;
    if (rest) return pw_number_add(beam, rest, pw_value_small(count));
    if (!pw_list_next(beam, &list, &head)) break;
  }
  return pw_list_is_end(beam, list) ? pw_value_small(count) : PW_NO_VALUE;
}

void pw_list_add(pw_beam *beam, pw_list_builder *builder, pw_value element) {
  pw_value cell = pw_value_new_cons(beam->heap, element, PW_NIL);
  *(builder->last ? &builder->last->tail : &builder->first) = cell;
  builder->last = pw_value_cons(cell);
}

pw_value pw_list_finish(pw_list_builder *builder, pw_value tail) {
  if (!builder->last) return tail;
  builder->last->tail = tail;
  return builder->first;
}
