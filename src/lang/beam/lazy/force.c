#include "lang/beam/lazy/force.h"

#include "base/tunables.h"
#include "lang/beam/input/seed.h"
#include "lang/beam/lazy/atoms.h"
#include "lang/beam/lazy/funs.h"
#include "lang/beam/lazy/lists.h"
#include "lang/beam/lazy/maps.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/lazy/scalars.h"

#include <assert.h>

/* ---- Kinds ---- */

static bool is_of_kinds(const pw_beam_shape *shape, uint64_t kinds) {
  return kinds >> shape->kind & 1;
}

static pw_beam_kind default_kind(const pw_beam_lazy *lazy) {
  return lazy->seed ? pw_beam_kind_of(lazy->seed) : lazy->type.shapes[0]->kind;
}

bool pw_beam_lazy_is(pw_beam *beam, pw_beam_value value, pw_beam_kinds kinds) {
  value = pw_beam_lazy_decided(value);
  if (!pw_beam_is_lazy(value)) return kinds >> pw_beam_kind_of(value) & 1;
  pw_beam_lazy *lazy = pw_beam_as_lazy(value);
  if ((lazy->type.kinds & kinds) && (lazy->type.kinds & ~kinds)) {
    if (lazy->deferred) return kinds >> pw_beam_kind_of(pw_beam_lazy_force(beam, value)) & 1;
    if (lazy->length) {
      pw_beam_lazy_split_list(beam, lazy);
    } else {
      bool is = pw_beam_lazy_ask(beam, lazy, 2, kinds >> default_kind(lazy) & 1);
      pw_beam_lazy_keep(beam, lazy, is_of_kinds, is ? kinds : ~kinds);
    }
  }
  return lazy->type.kinds & kinds;
}

static pw_beam_kind decide_kind(pw_beam *beam, pw_beam_lazy *lazy) {
  pw_beam_kinds kinds = lazy->type.kinds;
  if (!(kinds & (kinds - 1))) return lazy->type.shapes[0]->kind;
  if (lazy->length) {
    pw_beam_lazy_split_list(beam, lazy);
  } else {
    uint32_t first = (uint32_t)__builtin_popcount(kinds & ((1U << default_kind(lazy)) - 1));
    uint32_t chosen = pw_beam_lazy_ask(beam, lazy, (uint32_t)__builtin_popcount(kinds), first);
    while (chosen--) kinds &= kinds - 1;
    pw_beam_lazy_keep(beam, lazy, is_of_kinds, kinds & -kinds);
  }
  return lazy->type.shapes[0]->kind;
}

/* ---- Forcing ---- */

static pw_beam_value force_tuple(pw_beam *beam, pw_beam_lazy *lazy) {
  uint32_t arity = pw_beam_lazy_arity(beam, lazy, PW_BEAM_KIND_TUPLE);
  const pw_beam_shape *shape = lazy->type.shapes[0];
  pw_beam_value tuple = pw_beam_new_tuple(beam->heap, NULL, arity);
  for (uint32_t i = 0; i < arity; i++) {
    const pw_beam_type *type = shape->elements[shape->arity == PW_BEAM_ANY_ARITY ? 0 : i];
    pw_beam_value seed = lazy->seed ? pw_beam_as_tuple(lazy->seed)->elements[i] : PW_BEAM_NO_VALUE;
    pw_beam_as_tuple(tuple)->elements[i] = pw_beam_lazy_new(beam, type, seed);
  }
  beam->lazy->cells += arity;
  return tuple;
}

static pw_beam_value force_kind(pw_beam *beam, pw_beam_lazy *lazy, pw_beam_kind kind) {
  switch (kind) {
  case PW_BEAM_KIND_INTEGER: return pw_beam_force_integer(beam, lazy);
  case PW_BEAM_KIND_FLOAT: return pw_beam_force_float(beam, lazy);
  case PW_BEAM_KIND_ATOM: return pw_beam_force_atom(beam, lazy);
  case PW_BEAM_KIND_BITS: return pw_beam_force_bits(beam, lazy);
  case PW_BEAM_KIND_CONS: return pw_beam_force_cons(beam, lazy);
  case PW_BEAM_KIND_MAP: return pw_beam_force_map(beam, lazy);
  case PW_BEAM_KIND_FUN: return pw_beam_force_fun(beam, lazy);
  case PW_BEAM_KIND_TUPLE: return force_tuple(beam, lazy);
  case PW_BEAM_KIND_NIL: return PW_BEAM_NIL;
  case PW_BEAM_KIND_PID: pw_beam_rely_on(beam, PW_BEAM_ASSUME_OWN_PID); return PW_BEAM_INPUT_PID;
  default:
    return lazy->seed ? lazy->seed
                      : pw_beam_handle(kind, PW_BEAM_FIRST_INPUT_HANDLE + beam->lazy->handles++);
  }
}

pw_beam_value pw_beam_lazy_force(pw_beam *beam, pw_beam_value value) {
  value = pw_beam_lazy_decided(value);
  if (!pw_beam_is_lazy(value)) return value;
  pw_beam_lazy *lazy = pw_beam_as_lazy(value);
  const pw_beam_deferred *deferred = lazy->deferred;
  if (deferred) return lazy->decided = deferred->resume(beam, deferred->bits, deferred->data);
  pw_beam_kind kind = decide_kind(beam, lazy);
  if (1U << kind &
      (PW_BEAM_KINDS(PID) | PW_BEAM_KINDS(REFERENCE) | PW_BEAM_KINDS(PORT) | PW_BEAM_KINDS(FUN)))
    beam->lazy->cells += PW_TUNED(beam_handle_cells);
  pw_beam_value forced = force_kind(beam, lazy, kind);
  assert(pw_beam_kind_of(forced) == kind);
  return lazy->decided = forced;
}
