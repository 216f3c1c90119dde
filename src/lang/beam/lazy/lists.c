#include "lang/beam/lazy/lists.h"

#include "lang/beam/lazy/narrow.h"
#include "lang/beam/lazy/scalars.h"
#include "lang/beam/machine/machine.h"
#include "lang/beam/machine/question.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/number/integer.h"
#include "lang/beam/number/relation.h"

#include <assert.h>

static bool is_kind(const pw_beam_shape *shape, uint64_t kind) { return shape->kind == kind; }

static bool may_be_proper(const pw_beam_shape *shape) {
  return shape->kind == PW_BEAM_KIND_NIL ||
         (shape->kind == PW_BEAM_KIND_CONS && shape->list.proper);
}

static bool may_be_improper(const pw_beam_shape *shape, uint64_t unused) {
  (void)unused;
  if (shape->kind == PW_BEAM_KIND_CONS) return shape->list.tail->kinds & ~PW_BEAM_KINDS_LIST;
  return shape->kind != PW_BEAM_KIND_NIL;
}

/* Of a seed: its length, or -1 if it is no proper list. */
static int64_t seed_length(pw_beam_value seed) {
  int64_t length = 0;
  for (; pw_beam_is_cons(seed); seed = pw_beam_as_cons(seed)->tail) length++;
  return seed == PW_BEAM_NIL ? length : -1;
}

static void make_improper(pw_beam *beam, pw_beam_lazy *lazy) {
  lazy->is_improper = true;
  pw_beam_lazy_keep(beam, lazy, may_be_improper, 0);
  /* The first shape is the default answer. An improper list cannot end in [], so choosing a cell by
   * default would never end: a shape that is no cell goes first. */
  const pw_beam_shape **shapes = lazy->type.shapes;
  for (uint32_t i = 1; i < lazy->type.count && shapes[0]->kind == PW_BEAM_KIND_CONS; i++) {
    const pw_beam_shape *first = shapes[0];
    shapes[0] = shapes[i];
    shapes[i] = first;
  }
}

static void make_proper(pw_beam *beam, pw_beam_lazy *lazy) {
  pw_beam_type proper = {.shapes = pw_beam_allocate(beam->heap, lazy->type.count * sizeof(void *))};
  for (uint32_t i = 0; i < lazy->type.count; i++) {
    const pw_beam_shape *shape = lazy->type.shapes[i];
    if (!may_be_proper(shape)) continue;
    proper.shapes[proper.count++] = shape->kind == PW_BEAM_KIND_CONS ? shape->list.proper : shape;
    proper.kinds |= 1U << shape->kind;
  }
  lazy->type = proper;
}

static bool decide_proper(pw_beam *beam, pw_beam_lazy *lazy) {
  bool may = false, may_not = false;
  for (uint32_t i = 0; i < lazy->type.count; i++) {
    may |= may_be_proper(lazy->type.shapes[i]);
    may_not |= may_be_improper(lazy->type.shapes[i], 0);
  }
  if (!may || lazy->is_improper) return false;
  bool first = lazy->seed ? seed_length(lazy->seed) >= 0 : may_be_proper(lazy->type.shapes[0]);
  bool is_proper = !may_not || pw_beam_lazy_ask(beam, lazy, 2, first);
  if (is_proper != first) lazy->seed = PW_BEAM_NO_VALUE;
  (is_proper ? make_proper : make_improper)(beam, lazy);
  return is_proper;
}

pw_beam_value pw_beam_lazy_length(pw_beam *beam, pw_beam_value value) {
  pw_beam_lazy *lazy = pw_beam_as_lazy(value);
  if (lazy->length) return lazy->length;
  if (!decide_proper(beam, lazy)) return PW_BEAM_NO_VALUE;
  if (lazy->type.kinds == PW_BEAM_KINDS(NIL)) return pw_beam_small(0);
  pw_beam_rely_on(beam, PW_BEAM_ASSUME_LIST_LENGTH);
  int64_t least = lazy->type.kinds == PW_BEAM_KINDS(CONS);
  int64_t seed = lazy->seed ? seed_length(lazy->seed) : least;
  lazy->length = pw_beam_number_from_term(
      beam, pw_beam_lazy_new_count(beam, least, PW_BEAM_MAX_INPUT_CELLS, seed));
  beam->sized_inputs = pw_beam_new_cons(beam->heap, lazy->length, beam->sized_inputs);
  return lazy->length;
}

void pw_beam_lazy_split_list(pw_beam *beam, pw_beam_lazy *lazy) {
  bool is_empty = pw_beam_branch(beam, pw_beam_number_less(beam, lazy->length, pw_beam_small(1)));
  lazy->asked_at = beam->questions;
  pw_beam_lazy_keep(beam, lazy, is_kind, is_empty ? PW_BEAM_KIND_NIL : PW_BEAM_KIND_CONS);
}

pw_beam_value pw_beam_force_cons(pw_beam *beam, pw_beam_lazy *lazy) {
  assert(lazy->type.kinds == PW_BEAM_KINDS(CONS));
  const pw_beam_shape *shape = pw_beam_lazy_choose_shape(beam, lazy);
  pw_beam_cons seed = lazy->seed ? *pw_beam_as_cons(lazy->seed) : (pw_beam_cons){0};
  pw_beam_lazy *tail = pw_beam_lazy_make(beam, shape->list.tail, seed.tail);
  if (lazy->is_improper) make_improper(beam, tail);
  if (lazy->length)
    tail->length = pw_beam_integer_apply(beam, PW_OP_SUBTRACT, lazy->length, pw_beam_small(1));
  else
    beam->lazy->cells++;
  return pw_beam_new_cons(beam->heap, pw_beam_lazy_new(beam, shape->list.head, seed.head),
                          pw_beam_lazy_value(tail));
}

pw_beam_value pw_beam_witness_of_list(pw_beam *beam, const pw_beam_lazy *lazy) {
  pw_term length = pw_path_value(beam->path, pw_beam_number_term(beam, lazy->length));
  int64_t count = (int64_t)pw_term_bits(beam->terms, length);
  /* The model of a flipped branch need not agree with what the path went on to decide. */
  if (count <= 0 || !(lazy->type.kinds & PW_BEAM_KINDS(CONS))) return PW_BEAM_NIL;
  const pw_beam_shape *const *shape = lazy->type.shapes;
  while ((*shape)->kind != PW_BEAM_KIND_CONS) shape++;
  pw_beam_value list = PW_BEAM_NIL,
                element = pw_beam_lazy_new(beam, (*shape)->list.head, PW_BEAM_NO_VALUE);
  while (count--) list = pw_beam_new_cons(beam->heap, element, list);
  return list;
}
