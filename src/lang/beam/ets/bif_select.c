/* Built-ins that search an ETS table. A search in chunks finds everything at once, and its
 * continuation holds what is left. */
#include "lang/beam/ets/bifs.h"
#include "lang/beam/ets/match_spec.h"
#include "lang/beam/ets/ownership.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/ops/list.h"
#include "lang/beam/process/referent.h"
#include "lang/beam/value/list.h"

/* A search goes over a copy of the rows, since it may delete some. */
typedef struct search {
  pw_beam_ets *table;
  pw_beam_match_spec *spec;
  pw_beam_pointers rows;
} search;

static search open_search(pw_beam *beam, pw_beam_value identifier, pw_beam_value clauses,
                          pw_beam_access access) {
  search self = {.table = pw_beam_ets_expect(beam, identifier, access)};
  self.spec = pw_beam_match_spec_compile(beam, clauses);
  pw_beam_value key = pw_beam_match_spec_key(beam, self.spec, self.table->key_index);
  pw_beam_row *only = key ? pw_beam_ets_row(beam, self.table, key) : NULL;
  if (only) pw_beam_pointers_add(beam, &self.rows, only);
  if (key) return self;
  pw_beam_ets_traverse(beam, self.table);
  pw_beam_charge(beam, self.table->rows.count - self.table->start);
  for (size_t i = self.table->start; i < self.table->rows.count; i++) {
    pw_beam_row *row = self.table->rows.items[i];
    if (row->count) pw_beam_pointers_add(beam, &self.rows, row);
  }
  return self;
}

static pw_beam_value collect(pw_beam *beam, pw_beam_value identifier, pw_beam_value clauses,
                             bool backwards) {
  search self = open_search(beam, identifier, clauses, PW_BEAM_ACCESS_READ);
  pw_beam_list_builder results = {0};
  for (size_t i = 0; i < self.rows.count; i++) {
    const pw_beam_row *row = self.rows.items[backwards ? self.rows.count - 1 - i : i];
    for (size_t j = 0; j < row->count; j++) {
      pw_beam_value result = pw_beam_match_spec_run(beam, self.spec, row->objects[j]);
      if (result) pw_beam_list_add(beam->heap, &results, result);
    }
  }
  return pw_beam_list_finish(&results, PW_BEAM_NIL);
}

static pw_beam_value chunk(pw_beam *beam, pw_beam_value identifier, pw_beam_value limit,
                           pw_beam_value rest) {
  pw_beam_value end = PW_BEAM_ATOM(beam, "$end_of_table"), result;
  int64_t wanted = pw_beam_argument_integer(beam, limit, 1, PW_BEAM_SMALL_MAX);
  pw_beam_list_builder taken = {0};
  for (; wanted && pw_beam_list_next(beam, &rest, &result); wanted--)
    pw_beam_list_add(beam->heap, &taken, result);
  if (!taken.first) return end;
  return PW_BEAM_TUPLE(beam->heap, pw_beam_list_finish(&taken, PW_BEAM_NIL),
                       wanted ? end : PW_BEAM_TUPLE(beam->heap, identifier, limit, rest));
}

static pw_beam_value next_chunk(pw_beam *beam, const pw_beam_value *arguments) {
  if (PW_BEAM_IS_ATOM(beam, arguments[0], "$end_of_table")) return arguments[0];
  const pw_beam_value *parts = pw_beam_argument_tuple(beam, arguments[0], 3);
  if (!parts) pw_beam_badarg(beam);
  pw_beam_ets_expect(beam, parts[0], PW_BEAM_ACCESS_READ);
  return chunk(beam, parts[0], parts[1], parts[2]);
}

static pw_beam_value only_clause(pw_beam *beam, pw_beam_value pattern, pw_beam_value result) {
  pw_beam_value body = pw_beam_new_cons(beam->heap, result, PW_BEAM_NIL);
  return pw_beam_new_cons(beam->heap, PW_BEAM_TUPLE(beam->heap, pattern, PW_BEAM_NIL, body),
                          PW_BEAM_NIL);
}

#define SEARCH(name, clauses, backwards)                                                           \
  static pw_beam_value name##_all(pw_beam *beam, const pw_beam_value *arguments) {                 \
    return collect(beam, arguments[0], clauses, backwards);                                        \
  }                                                                                                \
  static pw_beam_value name##_some(pw_beam *beam, const pw_beam_value *arguments) {                \
    return chunk(beam, arguments[0], arguments[2], name##_all(beam, arguments));                   \
  }
SEARCH(select, arguments[1], false)
SEARCH(reverse, arguments[1], true)
SEARCH(bindings, only_clause(beam, arguments[1], PW_BEAM_ATOM(beam, "$$")), false)
SEARCH(objects, only_clause(beam, arguments[1], PW_BEAM_ATOM(beam, "$_")), false)

/* ---- Searches that count ---- */

typedef enum action { COUNT, DELETE, REPLACE } action;

/* Whether the object counts. */
static bool act(pw_beam *beam, const search *self, pw_beam_value *object, action what) {
  pw_beam_value result = pw_beam_match_spec_run(beam, self->spec, *object);
  if (!result || (what != REPLACE && !pw_beam_compare_exact(beam, result, PW_BEAM_TRUE)))
    return false;
  if (what == DELETE) *object = PW_BEAM_NO_VALUE;
  if (what != REPLACE) return true;
  if (!pw_beam_compare_exact(beam, pw_beam_ets_key(beam, self->table, result),
                             pw_beam_ets_key(beam, self->table, *object)))
    pw_beam_badarg(beam);
  *object = pw_beam_force(beam, result);
  return true;
}

static pw_beam_value act_on_all(pw_beam *beam, const pw_beam_value *arguments, action what) {
  search self = open_search(beam, arguments[0], arguments[1],
                            what == COUNT ? PW_BEAM_ACCESS_READ : PW_BEAM_ACCESS_WRITE);
  if (what == REPLACE && self.table->type == PW_BEAM_ETS_BAG) pw_beam_badarg(beam);
  int64_t count = 0;
  for (size_t i = 0; i < self.rows.count; i++) {
    pw_beam_row *row = self.rows.items[i];
    for (size_t j = 0; j < row->count; j++) count += act(beam, &self, &row->objects[j], what);
    pw_beam_ets_sweep(beam, self.table, row);
  }
  return pw_beam_small(count);
}

static pw_beam_value select_count(pw_beam *beam, const pw_beam_value *arguments) {
  return act_on_all(beam, arguments, COUNT);
}

static pw_beam_value select_delete(pw_beam *beam, const pw_beam_value *arguments) {
  return act_on_all(beam, arguments, DELETE);
}

static pw_beam_value select_replace(pw_beam *beam, const pw_beam_value *arguments) {
  return act_on_all(beam, arguments, REPLACE);
}

/* ---- Without a table ---- */

static pw_beam_value compile(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_referent *referent = pw_beam_referent_new(beam);
  referent->match_spec = pw_beam_match_spec_compile(beam, arguments[0]);
  return referent->reference;
}

static pw_beam_value is_compiled(pw_beam *beam, const pw_beam_value *arguments) {
  return pw_beam_boolean(pw_beam_is(beam, arguments[0], PW_BEAM_KINDS(REFERENCE)) &&
                         pw_beam_referent_find(beam, arguments[0])->match_spec);
}

static pw_beam_value run_reversed(pw_beam *beam, const pw_beam_value *arguments) {
  pw_beam_match_spec *spec = pw_beam_referent_find(beam, arguments[1])->match_spec;
  pw_beam_value rest = arguments[0], results = arguments[2], object;
  if (!spec) pw_beam_badarg(beam);
  while (pw_beam_list_next(beam, &rest, &object)) {
    pw_beam_value result = pw_beam_match_spec_run(beam, spec, object);
    if (result) results = pw_beam_new_cons(beam->heap, result, results);
  }
  pw_beam_list_expect_end(beam, rest);
  return results;
}

const pw_beam_bif pw_beam_bifs_ets_select[] = {
    {"ets", "select", 1, next_chunk},
    {"ets", "select", 2, select_all},
    {"ets", "select", 3, select_some},
    {"ets", "select_reverse", 1, next_chunk},
    {"ets", "select_reverse", 2, reverse_all},
    {"ets", "select_reverse", 3, reverse_some},
    {"ets", "match", 1, next_chunk},
    {"ets", "match", 2, bindings_all},
    {"ets", "match", 3, bindings_some},
    {"ets", "match_object", 1, next_chunk},
    {"ets", "match_object", 2, objects_all},
    {"ets", "match_object", 3, objects_some},
    {"ets", "select_count", 2, select_count},
    {"ets", "internal_select_delete", 2, select_delete},
    {"ets", "select_replace", 2, select_replace},
    {"ets", "match_spec_compile", 1, compile},
    {"ets", "is_compiled_ms", 1, is_compiled},
    {"ets", "match_spec_run_r", 3, run_reversed},
    {0},
};
