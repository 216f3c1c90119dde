#include "lang/beam/lazy/concretize.h"

#include "base/tunables.h"
#include "explore/target/variables.h"
#include "lang/beam/bits/evaluate.h"
#include "lang/beam/input/member.h"
#include "lang/beam/lazy/equal.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/funs.h"
#include "lang/beam/lazy/lists.h"
#include "lang/beam/lazy/maps.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/machine/question.h"
#include "lang/beam/number/convert.h"
#include "lang/beam/value/ground.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/map.h"

#include <assert.h>

/* A witness is cut off past these. No input comes near them, though an exception's reason may. */
enum { DEEPEST = 2000, MOST_PARTS = 1 << 22 };

static pw_beam_value copy(pw_beam *beam, pw_beam_value value);

static pw_term constant_of(pw_beam *beam, pw_term term) {
  pw_beam_lazy_state *state = beam->lazy;
  if (state->has_ended) return pw_path_value(beam->path, term);
  if (!state->is_sampling) return pw_beam_concretize(beam, term);
  pw_term constant = pw_beam_sample(beam, term);
  /* The solver bounds a float by its value, which settles all but the sign of a zero. */
  if (pw_term_sort(beam->terms, term) == PW_SORT_DOUBLE)
    state->sampled = pw_term_binary(beam->terms, PW_OP_AND, state->sampled,
                                    pw_term_binary(beam->terms, PW_OP_FLOAT_EQUAL, term, constant));
  state->sampled = pw_term_binary(beam->terms, PW_OP_AND, state->sampled,
                                  pw_variables_same(beam->terms, term, constant));
  return constant;
}

/* Drops the seed unless it has the simplest shape, so that the witness is simple. An atom is kept:
 * it is as simple as any other, and may name a module. */
static void prefer_simplest(pw_beam_lazy *lazy) {
  if (!lazy->seed || pw_beam_is_atom(lazy->seed)) return;
  if (!pw_beam_shape_admits_ground(lazy->type.shapes[0], lazy->seed)) lazy->seed = PW_BEAM_NO_VALUE;
}

/* Whether forcing the value would decide something, and nothing else refers to its parts yet. */
static bool may_be_guessed(const pw_beam_lazy *lazy) {
  if (lazy->deferred || lazy->slots || lazy->overlay || lazy->length || lazy->name ||
      lazy->type.kinds == PW_BEAM_KINDS(FUN))
    return false;
  /* The witness of an atom would decide the names that it must avoid. */
  PW_BEAM_EACH (cell, lazy->excluded)
    if (pw_beam_is_lazy(pw_beam_peek(cell->head)) &&
        pw_beam_as_lazy(pw_beam_peek(cell->head))->name)
      return false;
  const pw_beam_shape *shape = lazy->type.shapes[0];
  return lazy->type.count > 1 || shape->kind == PW_BEAM_KIND_ATOM ||
         shape->kind == PW_BEAM_KIND_MAP ||
         (shape->kind == PW_BEAM_KIND_TUPLE && shape->arity == PW_BEAM_ANY_ARITY);
}

/* The seed or the simplest member, which is taken from a twin so that the value stays open. */
static pw_beam_value guess(pw_beam *beam, pw_beam_lazy *lazy) {
  pw_beam_lazy_state *state = beam->lazy;
  /* This question may not fork, so it records that the search was narrowed. */
  pw_beam_choose(beam, 2, 0);
  pw_beam_value member = lazy->seed;
  if (!member || pw_beam_lazy_excludes(lazy, member)) {
    pw_beam_lazy_state before = *state;
    state->has_ended = true;
    member = copy(beam, pw_beam_lazy_value(pw_arena_copy(beam->heap, lazy, sizeof *lazy)));
    *state = before;
  }
  state->guesses = pw_beam_new_cons(
      beam->heap, PW_BEAM_TUPLE(beam->heap, pw_beam_lazy_value(lazy), member), state->guesses);
  return member;
}

static pw_beam_value outer_layer(pw_beam *beam, pw_beam_value value) {
  value = pw_beam_peek(value);
  if (pw_beam_is_lazy(value) && beam->lazy->is_sampling && !beam->lazy->has_ended &&
      may_be_guessed(pw_beam_as_lazy(value)))
    return guess(beam, pw_beam_as_lazy(value));
  if (!pw_beam_is_lazy(value) || !beam->lazy->has_ended) return pw_beam_force(beam, value);
  pw_beam_lazy *lazy = pw_beam_as_lazy(value);
  if (lazy->deferred) {
    pw_beam_value bits = pw_beam_bits_evaluate(beam, lazy->deferred->bits, constant_of);
    return lazy->deferred->resume(beam, bits, lazy->deferred->data);
  }
  if (lazy->length) return pw_beam_witness_of_list(beam, lazy);
  prefer_simplest(lazy);
  if (pw_beam_lazy_is(beam, value, PW_BEAM_KINDS(MAP))) return pw_beam_witness_of_map(beam, lazy);
  return pw_beam_lazy_force(beam, value);
}

static pw_beam_value copy_list(pw_beam *beam, pw_beam_value list) {
  pw_beam_list_builder builder = {0};
  for (; pw_beam_is_cons(list); list = outer_layer(beam, pw_beam_as_cons(list)->tail))
    pw_beam_list_add(beam->heap, &builder, copy(beam, pw_beam_as_cons(list)->head));
  return pw_beam_list_finish(&builder, copy(beam, list));
}

static pw_beam_value copy_map(pw_beam *beam, pw_beam_value map) {
  uint32_t size = pw_beam_map_size(map);
  pw_beam_map_entry *entries = pw_beam_allocate(beam->heap, size * sizeof *entries);
  for (uint32_t i = 0; i < size; i++) {
    pw_beam_map_entry entry = pw_beam_map_at(map, i);
    entries[i].key = copy(beam, entry.key);
    entries[i].value = copy(beam, entry.value);
  }
  return pw_beam_new_map(beam->heap, beam->atoms, entries, size);
}

static void copy_each(pw_beam *beam, pw_beam_value *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) values[i] = copy(beam, values[i]);
}

static pw_beam_value copy_fun(pw_beam *beam, pw_beam_value value) {
  const pw_beam_fun *fun = pw_beam_as_fun(value);
  if (fun->kind == PW_BEAM_FUN_NATIVE && beam->lazy->has_ended)
    return pw_beam_witness_of_fun(beam, value);
  if (fun->kind != PW_BEAM_FUN_LOCAL) return value;
  value = pw_beam_fun_new_local(beam->heap, fun->lambda, fun->captured);
  copy_each(beam, pw_beam_as_fun(value)->captured, fun->box.size);
  return value;
}

static pw_beam_value copy_parts(pw_beam *beam, pw_beam_value value) {
  if (pw_beam_is_term(value))
    return pw_beam_number_from_term(beam, constant_of(beam, pw_beam_as_term(value)));
  switch (pw_beam_kind_of(value)) {
  case PW_BEAM_KIND_BITS: return pw_beam_bits_evaluate(beam, value, constant_of);
  case PW_BEAM_KIND_CONS: return copy_list(beam, value);
  case PW_BEAM_KIND_MAP: return copy_map(beam, value);
  case PW_BEAM_KIND_FUN: return copy_fun(beam, value);
  case PW_BEAM_KIND_TUPLE: {
    const pw_beam_tuple *tuple = pw_beam_as_tuple(value);
    value = pw_beam_new_tuple(beam->heap, tuple->elements, tuple->box.size);
    copy_each(beam, pw_beam_as_tuple(value)->elements, tuple->box.size);
    return value;
  }
  default: return value;
  }
}

static pw_beam_value copy(pw_beam *beam, pw_beam_value value) {
  pw_beam_lazy_state *state = beam->lazy;
  if (!state->has_ended) {
    pw_beam_charge(beam, 1);
    if (state->nesting > DEEPEST)
      pw_beam_stop(beam, PW_END_UNSUPPORTED,
                   "a value nested over %d deep that depends on the input", DEEPEST);
  } else if (state->nesting > DEEPEST || ++state->parts > MOST_PARTS) {
    return PW_BEAM_ATOM(beam, "...");
  }
  state->nesting++;
  value = copy_parts(beam, outer_layer(beam, value));
  state->nesting--;
  return value;
}

pw_beam_value pw_beam_concretize_value(pw_beam *beam, pw_beam_value value, const char *cause) {
  assert(!beam->lazy || !beam->lazy->has_ended);
  if (pw_beam_is_ground(value)) return value;
  pw_beam_lazy_state_of(beam);
  const char *before = pw_path_narrow(beam->path, cause);
  value = copy(beam, value);
  pw_path_narrow(beam->path, before);
  return value;
}

pw_beam_value pw_beam_sample_value(pw_beam *beam, pw_beam_value value, const char *cause) {
  if (pw_beam_is_ground(value)) return value;
  pw_beam_lazy_state *state = pw_beam_lazy_state_of(beam);
  state->is_sampling = beam->path->wants.splits_cases && !beam->path->is_concrete &&
                       beam->footing != PW_BEAM_RERUNNING && PW_TUNED(beam_samples);
  if (state->is_sampling && beam->footing == PW_BEAM_SURE) beam->footing = PW_BEAM_SAMPLING;
  value = pw_beam_concretize_value(beam, value, cause);
  state->is_sampling = false;
  return value;
}

bool pw_beam_samples_hold(pw_beam *beam) {
  if (!pw_beam_prefer(beam, beam->lazy->sampled)) return false;
  PW_BEAM_EACH (cell, beam->lazy->guesses) {
    pw_beam_value actual = pw_beam_concretize_value(beam, pw_beam_element(cell->head, 0), "");
    if (!pw_beam_compare_exact(beam, actual, pw_beam_element(cell->head, 1))) return false;
  }
  return true;
}

pw_beam_value pw_beam_witness(pw_beam *beam, pw_beam_value value) {
  pw_beam_lazy_state *state = pw_beam_lazy_state_of(beam);
  /* A path that ended inside pw_beam_concretize_value has left its nesting behind. */
  if (!state->has_ended) state->nesting = 0;
  if (!state->nesting) state->parts = 0;
  state->has_ended = true;
  return copy(beam, value);
}
