/* Lazy lists. Each cell is a choice, until the program asks for the length. The rest of the list
 * then has a variable for it, so `length(L) > 100` is one decision. */
#include "lang/beam/input/state.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/number.h"

static bool is_kind(const pw_shape *shape, uint64_t kind) { return shape->kind == kind; }

static bool may_be_proper(const pw_shape *shape) {
  return shape->kind == PW_KIND_NIL || (shape->kind == PW_KIND_CONS && shape->list.proper);
}

static bool may_be_improper(const pw_shape *shape, uint64_t unused) {
  (void)unused;
  if (shape->kind == PW_KIND_CONS) return shape->list.tail->kinds & ~PW_KINDS_LIST;
  return shape->kind != PW_KIND_NIL;
}

/* Of a seed: its length, or -1 if it is no proper list. */
static int64_t seed_length(pw_value seed) {
  int64_t length = 0;
  for (; pw_value_is_cons(seed); seed = pw_value_cons(seed)->tail) length++;
  return seed == PW_NIL ? length : -1;
}

static void make_improper(pw_beam *beam, pw_lazy *lazy) {
  lazy->is_improper = true;
  pw_lazy_keep(beam, lazy, may_be_improper, 0);
  /* A cell is lighter than its shape says only by ending in [], so an end must come first. */
  const pw_shape **shapes = lazy->type.shapes;
  for (uint32_t i = 1; i < lazy->type.count && shapes[0]->kind == PW_KIND_CONS; i++) {
    const pw_shape *first = shapes[0];
    shapes[0] = shapes[i];
    shapes[i] = first;
  }
}

static void make_proper(pw_beam *beam, pw_lazy *lazy) {
  pw_type proper = {.shapes = pw_value_allocate(beam->heap, lazy->type.count * sizeof(void *))};
  for (uint32_t i = 0; i < lazy->type.count; i++) {
    const pw_shape *shape = lazy->type.shapes[i];
    if (!may_be_proper(shape)) continue;
    proper.shapes[proper.count++] = shape->kind == PW_KIND_CONS ? shape->list.proper : shape;
    proper.kinds |= 1U << shape->kind;
  }
  lazy->type = proper;
}

static bool decide_proper(pw_beam *beam, pw_lazy *lazy) {
  bool may = false, may_not = false;
  for (uint32_t i = 0; i < lazy->type.count; i++) {
    may |= may_be_proper(lazy->type.shapes[i]);
    may_not |= may_be_improper(lazy->type.shapes[i], 0);
  }
  if (!may || lazy->is_improper) return false;
  bool first = lazy->seed ? seed_length(lazy->seed) >= 0 : may_be_proper(lazy->type.shapes[0]);
  bool is_proper = !may_not || pw_lazy_ask(beam, lazy, 2, first);
  if (is_proper != first) lazy->seed = PW_NO_VALUE;
  (is_proper ? make_proper : make_improper)(beam, lazy);
  return is_proper;
}

pw_value pw_lazy_length(pw_beam *beam, pw_value value) {
  pw_lazy *lazy = pw_lazy_open(value);
  if (lazy->length) return lazy->length;
  if (!decide_proper(beam, lazy)) return PW_NO_VALUE;
  if (lazy->type.kinds == PW_KINDS(NIL)) return pw_value_small(0);
  pw_beam_rely(beam, PW_PREMISE_LIST_LENGTH);
  int64_t least = lazy->type.kinds == PW_KINDS(CONS);
  int64_t seed = lazy->seed ? seed_length(lazy->seed) : least;
  lazy->length =
      pw_number_from_term(beam, pw_lazy_new_count(beam, least, PW_MAX_INPUT_CELLS, seed));
  beam->inputs->sized = pw_value_new_cons(beam->heap, lazy->length, beam->inputs->sized);
  return lazy->length;
}

void pw_lazy_split_list(pw_beam *beam, pw_lazy *lazy) {
  bool is_empty = pw_beam_branch(beam, pw_number_less(beam, lazy->length, pw_value_small(1)));
  lazy->asked_at = beam->questions;
  pw_lazy_keep(beam, lazy, is_kind, is_empty ? PW_KIND_NIL : PW_KIND_CONS);
}

pw_value pw_force_cons(pw_beam *beam, pw_lazy *lazy) {
  const pw_shape *shape = pw_lazy_settle(beam, lazy);
  pw_cons seed = lazy->seed ? *pw_value_cons(lazy->seed) : (pw_cons){0};
  pw_lazy *tail = pw_lazy_make(beam, shape->list.tail, seed.tail);
  if (lazy->is_improper) make_improper(beam, tail);
  if (lazy->length)
    tail->length = pw_number_subtract(beam, lazy->length, pw_value_small(1));
  else
    beam->inputs->cells++;
  return pw_value_new_cons(beam->heap, pw_lazy_new(beam, shape->list.head, seed.head),
                           pw_lazy_value(tail));
}

pw_value pw_witness_of_list(pw_beam *beam, const pw_lazy *lazy) {
  pw_term length = pw_path_value(beam->path, pw_number_term(beam, lazy->length));
  uint64_t count = pw_term_bits(beam->terms, length);
  if (!count) return PW_NIL;
  const pw_shape *const *shape = lazy->type.shapes;
  while ((*shape)->kind != PW_KIND_CONS) shape++;
  pw_value list = PW_NIL, element = pw_lazy_new(beam, (*shape)->list.head, PW_NO_VALUE);
  while (count--) list = pw_value_new_cons(beam->heap, element, list);
  return list;
}
