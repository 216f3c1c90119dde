#include "lang/beam/lazy/narrow.h"

#include "lang/beam/input/member.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/machine/question.h"

#include <assert.h>

#define NEVER UINT64_MAX

pw_beam_lazy_state *pw_beam_lazy_state_of(pw_beam *beam) {
  if (!beam->lazy) {
    beam->lazy = pw_beam_allocate(beam->heap, sizeof *beam->lazy);
    *beam->lazy = (pw_beam_lazy_state){.characters = PW_BEAM_NIL,
                                       .answers = PW_BEAM_NIL,
                                       .named = PW_BEAM_NIL,
                                       .sampled = PW_TRUE,
                                       .guesses = PW_BEAM_NIL};
  }
  return beam->lazy;
}

pw_beam_lazy *pw_beam_lazy_make(pw_beam *beam, const pw_beam_type *type, pw_beam_value seed) {
  pw_beam_lazy *lazy = pw_beam_allocate(beam->heap, sizeof *lazy);
  *lazy = (pw_beam_lazy){.type = *type,
                         .seed = seed,
                         .excluded = PW_BEAM_NIL,
                         .absent = PW_BEAM_NIL,
                         .arity = PW_BEAM_ANY_ARITY,
                         .asked_at = NEVER};
  return lazy;
}

pw_beam_value pw_beam_lazy_new(pw_beam *beam, const pw_beam_type *type, pw_beam_value seed) {
  if (!type->count) pw_beam_stop(beam, PW_END_INFEASIBLE, "a type that has no values");
  if (type->kinds == PW_BEAM_KINDS(NIL)) return PW_BEAM_NIL;
  if (type->kinds == PW_BEAM_KINDS(ATOM) && type->count == 1 && type->shapes[0]->atom)
    return type->shapes[0]->atom;
  return pw_beam_lazy_value(pw_beam_lazy_make(beam, type, seed));
}

pw_beam_value pw_beam_lazy_defer(pw_beam *beam, pw_beam_kinds kinds, pw_beam_lazy_resume *resume,
                                 pw_beam_value bits, const void *data) {
  pw_beam_lazy_state_of(beam);
  pw_beam_lazy *lazy = pw_beam_lazy_make(beam, &(pw_beam_type){.kinds = kinds}, PW_BEAM_NO_VALUE);
  lazy->deferred = pw_beam_allocate(beam->heap, sizeof *lazy->deferred);
  *lazy->deferred = (pw_beam_deferred){resume, bits, data};
  return pw_beam_lazy_value(lazy);
}

pw_beam_value pw_beam_lazy_decided(pw_beam_value lazy) {
  while (pw_beam_is_lazy(lazy) && pw_beam_as_lazy(lazy)->decided)
    lazy = pw_beam_as_lazy(lazy)->decided;
  return lazy;
}

uint32_t pw_beam_lazy_ask(pw_beam *beam, pw_beam_lazy *lazy, uint32_t count, uint32_t first) {
  assert(!lazy->decided && first < PW_MAX(count, 1));
  if (count < 2 || beam->lazy->has_ended) return first;
  if (lazy->asked_at == beam->questions) pw_beam_join(beam);
  uint32_t answer = pw_beam_choose(beam, count, first);
  lazy->asked_at = beam->questions;
  return answer;
}

/* The first alternative that the seed belongs to; `count` if there is none. */
static uint32_t seed_shape(const pw_beam_lazy *lazy) {
  uint32_t index = lazy->seed ? 0 : lazy->type.count;
  while (index < lazy->type.count &&
         !pw_beam_shape_admits_ground(lazy->type.shapes[index], lazy->seed))
    index++;
  return index;
}

void pw_beam_lazy_keep(pw_beam *beam, pw_beam_lazy *lazy, pw_beam_shape_test *test,
                       uint64_t detail) {
  const pw_beam_type before = lazy->type;
  pw_beam_type after = {.shapes =
                            pw_beam_allocate(beam->heap, before.count * sizeof *after.shapes)};
  pw_beam_kinds dropped = 0;
  for (uint32_t i = 0; i < before.count; i++) {
    bool kept = test(before.shapes[i], detail);
    if (kept) after.shapes[after.count++] = before.shapes[i];
    *(kept ? &after.kinds : &dropped) |= 1U << before.shapes[i]->kind;
  }
  assert(after.count);
  lazy->type = after;
  if (lazy->seed && dropped >> pw_beam_kind_of(lazy->seed) & 1 && seed_shape(lazy) == after.count)
    lazy->seed = PW_BEAM_NO_VALUE;
}

const pw_beam_shape *pw_beam_lazy_choose_shape(pw_beam *beam, pw_beam_lazy *lazy) {
  assert(lazy->type.count);
  pw_beam_type *type = &lazy->type;
  if (type->count > 1) {
    uint32_t seeded = seed_shape(lazy);
    uint32_t chosen = pw_beam_lazy_ask(beam, lazy, type->count, seeded < type->count ? seeded : 0);
    if (chosen != seeded) lazy->seed = PW_BEAM_NO_VALUE;
    *type = (pw_beam_type){
        .shapes = type->shapes + chosen, .count = 1, .kinds = 1U << type->shapes[chosen]->kind};
  }
  return type->shapes[0];
}

bool pw_beam_lazy_excludes(const pw_beam_lazy *lazy, pw_beam_value what) {
  for (pw_beam_value rest = lazy->excluded; rest != PW_BEAM_NIL; rest = pw_beam_as_cons(rest)->tail)
    if (pw_beam_peek(pw_beam_as_cons(rest)->head) == what) return true;
  return false;
}

void pw_beam_lazy_exclude(pw_beam *beam, pw_beam_lazy *lazy, pw_beam_value what) {
  lazy->excluded = pw_beam_new_cons(beam->heap, what, lazy->excluded);
}

/* ---- Arities ---- */

static uint64_t arity_code(pw_beam_kind kind, uint32_t arity) {
  return (uint64_t)arity << 8 | kind;
}

static bool lacks_arity(const pw_beam_shape *shape, uint64_t code) {
  return arity_code(shape->kind, shape->arity) != code;
}

static bool may_have_arity(const pw_beam_shape *shape, uint64_t code) {
  return !lacks_arity(shape, code) ||
         (shape->kind == (code & 255) && shape->arity == PW_BEAM_ANY_ARITY);
}

static uint32_t arity_of(pw_beam_value value, pw_beam_kind kind) {
  if (!value || !pw_beam_is_boxed(value, kind)) return PW_BEAM_ANY_ARITY;
  return kind == PW_BEAM_KIND_FUN ? pw_beam_as_fun(value)->arity
                                  : pw_beam_as_tuple(value)->box.size;
}

/* Decides whether the value has this kind and arity. With `eager`, the default answer is yes unless
 * a seed says otherwise. */
static bool has_arity(pw_beam *beam, pw_beam_lazy *lazy, pw_beam_kind kind, uint32_t arity,
                      bool eager) {
  if (lazy->arity != PW_BEAM_ANY_ARITY) return lazy->arity == arity && lazy->type.kinds >> kind & 1;
  uint64_t code = arity_code(kind, arity);
  bool may = false, may_not = false;
  for (uint32_t i = 0; i < lazy->type.count; i++) {
    may |= may_have_arity(lazy->type.shapes[i], code);
    may_not |= lacks_arity(lazy->type.shapes[i], code);
  }
  if (!may || pw_beam_lazy_excludes(lazy, pw_beam_small((int64_t)code))) return false;
  bool first = lazy->seed ? arity_of(lazy->seed, kind) == arity
                          : eager || !lacks_arity(lazy->type.shapes[0], code);
  bool has = !may_not || pw_beam_lazy_ask(beam, lazy, 2, first);
  if (has != first) lazy->seed = PW_BEAM_NO_VALUE;
  if (has)
    lazy->arity = arity;
  else
    pw_beam_lazy_exclude(beam, lazy, pw_beam_small((int64_t)code));
  if (may_not) pw_beam_lazy_keep(beam, lazy, has ? may_have_arity : lacks_arity, code);
  return has;
}

static bool is_of_arity(pw_beam *beam, pw_beam_value value, pw_beam_kind kind, uint32_t arity) {
  value = pw_beam_lazy_decided(value);
  if (!pw_beam_is_lazy(value)) return arity_of(value, kind) == arity;
  return has_arity(beam, pw_beam_as_lazy(value), kind, arity, false);
}

bool pw_beam_lazy_is_tuple(pw_beam *beam, pw_beam_value lazy, uint32_t arity) {
  return is_of_arity(beam, lazy, PW_BEAM_KIND_TUPLE, arity);
}

bool pw_beam_lazy_is_fun(pw_beam *beam, pw_beam_value lazy, uint32_t arity) {
  return is_of_arity(beam, lazy, PW_BEAM_KIND_FUN, arity);
}

uint32_t pw_beam_lazy_arity(pw_beam *beam, pw_beam_lazy *lazy, pw_beam_kind kind) {
  const pw_beam_shape *shape = pw_beam_lazy_choose_shape(beam, lazy);
  if (shape->arity != PW_BEAM_ANY_ARITY) return shape->arity;
  if (lazy->seed) has_arity(beam, lazy, kind, arity_of(lazy->seed, kind), true);
  for (uint32_t arity = 0; lazy->arity == PW_BEAM_ANY_ARITY; arity++) {
    if (kind == PW_BEAM_KIND_FUN && arity > PW_BEAM_MAX_INPUT_ARITY && !beam->lazy->has_ended) {
      pw_beam_rely_on(beam, PW_BEAM_ASSUME_FUN_ARITY);
      pw_beam_stop(beam, PW_END_INFEASIBLE, "a fun of too many arguments");
    }
    /* There is no last arity, so each that is passed over must cost depth. */
    if (!has_arity(beam, lazy, kind, arity, true)) lazy->asked_at = NEVER;
  }
  return lazy->arity;
}
