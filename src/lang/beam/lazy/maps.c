#include "lang/beam/lazy/maps.h"

#include "base/tunables.h"
#include "lang/beam/input/member.h"
#include "lang/beam/lazy/atoms.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/lazy/equal.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/map_access.h"
#include "lang/beam/lazy/member.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/lazy/scalars.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/ground.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/map.h"

#include <assert.h>
#include <string.h>

/* What is known of one key. It differs from the keys of the other slots. */
typedef struct slot {
  struct slot *next;
  pw_beam_value key;
  const pw_beam_map_field *field;
  pw_beam_value seed;  /* the seed's value for the key, or PW_BEAM_NO_VALUE */
  pw_beam_value value; /* PW_BEAM_NO_VALUE unless it is present */
  bool is_decided;
} slot;

typedef struct pw_beam_lazy_slots {
  slot *first, **end;
  uint32_t count;
} slots;

typedef struct pw_beam_lazy_overlay {
  pw_beam_value base, key, value;
} overlay;

static slot *add_slot(pw_beam *beam, slots *known, pw_beam_value key,
                      const pw_beam_map_field *field) {
  slot *added = pw_beam_allocate(beam->heap, sizeof *added);
  *added = (slot){.key = key, .field = field};
  *known->end = added;
  known->end = &added->next;
  known->count++;
  return added;
}

static void fill(pw_beam *beam, slot *place) {
  place->is_decided = true;
  place->value = pw_beam_lazy_new(beam, place->field->value, place->seed);
}

static pw_beam_value decide(pw_beam *beam, pw_beam_lazy *lazy, slot *place) {
  if (place->is_decided) return place->value;
  place->is_decided = true;
  if (place->field->value->count &&
      pw_beam_lazy_ask(beam, lazy, 2, place->seed != PW_BEAM_NO_VALUE)) {
    fill(beam, place);
    beam->lazy->cells++;
  }
  /* A map has any number of keys, so each must cost depth. */
  lazy->asked_at = UINT64_MAX;
  return place->value;
}

/* The slot of a ground key, which is made if the shape allows the key; or NULL. */
static slot *slot_of_ground_key(pw_beam *beam, slots *known, const pw_beam_shape *shape,
                                pw_beam_value key) {
  for (slot *place = known->first; place; place = place->next)
    if (pw_beam_same_ground(place->key, key)) return place;
  const pw_beam_map_field *field = pw_beam_shape_field_of_ground(shape, key);
  return field ? add_slot(beam, known, key, field) : NULL;
}

static slot *slot_of_seed_key(pw_beam *beam, slots *known, const pw_beam_shape *shape,
                              pw_beam_value key) {
  const pw_beam_map_field *field = pw_beam_shape_field_of_ground(shape, key);
  if (!field) return NULL; /* the seed is too deep to have been checked */
  if (!field->literal) return add_slot(beam, known, key, field);
  slot *place = known->first;
  while (place->field != field) place = place->next;
  return place;
}

/* Starts with a slot for each key that the type or the seed names. */
static slots *slots_of(pw_beam *beam, pw_beam_lazy *lazy) {
  if (lazy->slots) return lazy->slots;
  const pw_beam_shape *shape = pw_beam_lazy_choose_shape(beam, lazy);
  slots *known = lazy->slots = pw_beam_allocate(beam->heap, sizeof *known);
  *known = (slots){.end = &known->first};
  for (const pw_beam_map_field *field = shape->fields; field < shape->fields + shape->arity;
       field++)
    if (field->literal && !field->is_hidden) add_slot(beam, known, field->literal, field);
  slot *expected = known->first; /* fields tend to be in the order of their keys */
  for (uint32_t i = 0; lazy->seed && i < pw_beam_map_size(lazy->seed); i++) {
    pw_beam_map_entry entry = pw_beam_map_at(lazy->seed, i);
    bool is_expected = expected && pw_beam_same_ground(expected->key, entry.key);
    slot *place = is_expected ? expected : slot_of_seed_key(beam, known, shape, entry.key);
    if (!place) continue;
    place->seed = entry.value;
    expected = place->next;
  }
  PW_BEAM_EACH (key, lazy->absent) {
    slot *place = slot_of_ground_key(beam, known, shape, key->head);
    if (place) place->is_decided = true;
  }
  for (slot *place = known->first; place; place = place->next)
    if (place->field->literal && place->field->required) fill(beam, place);
  return known;
}

/* The occurs check: whether the map is found in the value, within so many steps. */
static bool occurs(const pw_beam_lazy *map, pw_beam_value value, unsigned *steps) {
  if (!value || !*steps) return false;
  --*steps;
  value = pw_beam_peek(value);
  if (pw_beam_is_lazy(value)) {
    const pw_beam_lazy *lazy = pw_beam_as_lazy(value);
    const overlay *over = lazy->overlay;
    for (const slot *place = lazy->slots ? lazy->slots->first : NULL; place; place = place->next)
      if (occurs(map, place->key, steps) || occurs(map, place->value, steps)) return true;
    return lazy == map ||
           (over && (occurs(map, over->base, steps) || occurs(map, over->key, steps) ||
                     occurs(map, over->value, steps)));
  }
  for (uint32_t i = 0; pw_beam_is_boxed(value, PW_BEAM_KIND_MAP) && i < pw_beam_map_size(value);
       i++) {
    pw_beam_map_entry entry = pw_beam_map_at(value, i);
    if (occurs(map, entry.key, steps) || occurs(map, entry.value, steps)) return true;
  }

  size_t count = 0;
  const pw_beam_value *parts = pw_beam_parts_of(value, &count);
  while (count && !occurs(map, parts[count - 1], steps)) count--;
  return count;
}

/* NULL if the map cannot have the key: its type allows none such, or the key holds the map. */
static slot *slot_of_key(pw_beam_decision decision, pw_beam_lazy *lazy, pw_beam_value key) {
  pw_beam *beam = decision.beam;
  if (occurs(lazy, key, &(unsigned){PW_TUNED(beam_occurs_steps)})) return NULL;
  slots *known = slots_of(beam, lazy);
  pw_beam_charge(beam, known->count);
  for (slot *place = known->first; place; place = place->next)
    if (pw_beam_compare_within(decision, key, place->key, true)) return place;
  const pw_beam_map_field *field = pw_beam_shape_field(beam, lazy->type.shapes[0], key);
  return field ? add_slot(beam, known, key, field) : NULL;
}

/* Whether its keys are all known, as a struct's are: it then costs nothing to force. */
static bool is_closed(const pw_beam_lazy *lazy) {
  for (uint32_t k = 0; k < lazy->type.count; k++) {
    const pw_beam_shape *shape = lazy->type.shapes[k];
    for (uint32_t i = 0; i < shape->arity; i++)
      if (!shape->fields[i].literal || !shape->fields[i].required) return false;
  }
  return true;
}

pw_beam_value pw_beam_force_if_closed(pw_beam *beam, pw_beam_value map) {
  map = pw_beam_peek(map);
  bool is_input = pw_beam_is_lazy(map) && !pw_beam_as_lazy(map)->overlay;
  return is_input && is_closed(pw_beam_as_lazy(map)) ? pw_beam_lazy_force(beam, map) : map;
}

static bool may_have(const pw_beam_shape *shape, uint64_t key) {
  const pw_beam_map_field *field = pw_beam_shape_field_of_ground(shape, key);
  return field && field->value->count;
}

static bool may_lack(const pw_beam_shape *shape, uint64_t key) {
  const pw_beam_map_field *field = pw_beam_shape_field_of_ground(shape, key);
  return !field || !field->literal || !field->required;
}

static bool seed_has(const pw_beam *beam, pw_beam_value seed, pw_beam_value key) {
  return pw_beam_map_search(&(pw_beam_key_order){.atoms = beam->atoms}, seed, key, &(size_t){0});
}

/* Decides whether a map of several shapes has the ground key. All the shapes that lack it stay
 * together on one path, so a map() does not fork for each struct that it may be. */
static bool union_has(pw_beam *beam, pw_beam_lazy *lazy, pw_beam_value key) {
  PW_BEAM_EACH (absent, lazy->absent) {
    pw_beam_charge(beam, 1);
    if (pw_beam_same_ground(absent->head, key)) return false;
  }
  bool may = false, may_not = false;
  for (uint32_t i = 0; i < lazy->type.count; i++) {
    may = may || may_have(lazy->type.shapes[i], key);
    may_not = may_not || may_lack(lazy->type.shapes[i], key);
  }
  if (!may || !may_not) return may;
  bool first = lazy->seed ? seed_has(beam, lazy->seed, key) : !may_lack(lazy->type.shapes[0], key);
  bool has = pw_beam_lazy_ask(beam, lazy, 2, first);
  pw_beam_lazy_keep(beam, lazy, has ? may_have : may_lack, key);
  if (has) return true;
  if (first) lazy->seed = PW_BEAM_NO_VALUE;
  lazy->absent = pw_beam_new_cons(beam->heap, key, lazy->absent);
  lazy->asked_at = UINT64_MAX;
  return false;
}

static pw_beam_value find_in_input(pw_beam *beam, pw_beam_lazy *lazy, pw_beam_value key) {
  pw_beam_value known = pw_beam_peek(key);
  bool is_union = lazy->type.count > 1 && pw_beam_is_ground(known);
  if (is_union && !union_has(beam, lazy, known)) return PW_BEAM_NO_VALUE;
  pw_beam_value only = pw_beam_lazy_choose_shape(beam, lazy)->example;
  if (only) return pw_beam_map_find(beam, only, key);
  if (!is_union) {
    slot *place = slot_of_key(pw_beam_decision_open(beam), lazy, key);
    return place ? decide(beam, lazy, place) : PW_BEAM_NO_VALUE;
  }
  slots *all = slots_of(beam, lazy);
  slot *place = slot_of_ground_key(beam, all, lazy->type.shapes[0], known);
  if (!place->is_decided) {
    fill(beam, place);
    beam->lazy->cells++;
  }
  lazy->asked_at = UINT64_MAX;
  return place->value;
}

pw_beam_value pw_beam_lazy_map_find(pw_beam *beam, pw_beam_value map, pw_beam_value key) {
  while (pw_beam_is_lazy(map = pw_beam_force_if_closed(beam, map))) {
    pw_beam_lazy *lazy = pw_beam_as_lazy(map);
    if (!lazy->overlay) return find_in_input(beam, lazy, key);
    pw_beam_charge(beam, 1);
    if (pw_beam_compare_exact(beam, key, lazy->overlay->key)) return lazy->overlay->value;
    map = lazy->overlay->base;
  }
  return pw_beam_map_find(beam, map, key);
}

static pw_beam_value change(pw_beam *beam, pw_beam_value map, pw_beam_value key,
                            pw_beam_value value) {
  return value ? pw_beam_map_put(beam, map, key, value) : pw_beam_map_remove(beam, map, key);
}

pw_beam_value pw_beam_lazy_map_put(pw_beam *beam, pw_beam_value map, pw_beam_value key,
                                   pw_beam_value value) {
  map = pw_beam_force_if_closed(beam, map);
  if (!pw_beam_is_lazy(map)) return change(beam, map, key, value);
  pw_beam_lazy *changed = pw_beam_lazy_make(beam, &pw_beam_as_lazy(map)->type, PW_BEAM_NO_VALUE);
  changed->overlay = pw_beam_allocate(beam->heap, sizeof *changed->overlay);
  *changed->overlay = (overlay){map, key, value};
  return pw_beam_lazy_value(changed);
}

/* ---- Keys that the program has not looked up ---- */

/* A simple ground member of the type, different for each index, or PW_BEAM_NO_VALUE. */
static pw_beam_value sample(pw_beam *beam, const pw_beam_type *type, uint32_t index) {
  for (uint32_t i = 0; i < type->count; i++) {
    const pw_beam_shape *shape = type->shapes[i];
    pw_beam_value found = PW_BEAM_NO_VALUE;
    if (shape->kind == PW_BEAM_KIND_INTEGER)
      found = pw_beam_lazy_sample_integer(beam, shape, index);
    if (shape->kind == PW_BEAM_KIND_FLOAT) found = pw_beam_new_float(beam->heap, index);
    if (shape->kind == PW_BEAM_KIND_ATOM && !shape->atom)
      found = pw_beam_lazy_sample_atom(beam, index);
    if (shape->kind == PW_BEAM_KIND_ATOM && shape->atom && !index--) found = shape->atom;
    if (shape->kind == PW_BEAM_KIND_BITS) {
      const char *text =
          pw_beam_atoms_text(beam->atoms, pw_beam_lazy_sample_atom(beam, index), NULL);
      uint64_t size = 8 * strlen(text);
      if (pw_beam_shape_admits_size(shape, size)) found = pw_beam_new_bits(beam->heap, text, size);
    }
    if (found) return found;
  }
  return PW_BEAM_NO_VALUE;
}

/* The first sample of the type that is none of the ground keys in `taken`, or PW_BEAM_NO_VALUE. */
static pw_beam_value unused_key(pw_beam *beam, const pw_beam_type *type,
                                const pw_beam_map_entry *taken, size_t count) {
  for (uint32_t index = 0;; index++) {
    pw_beam_value key = sample(beam, type, index);
    size_t i = 0;
    while (key && i < count && !pw_beam_same_ground(key, taken[i].key)) i++;
    if (!key || i == count) return key;
  }
}

/* The ground keys of the slots. A lazy key counts as its seed, if it has one. */
static size_t ground_keys(pw_beam *beam, const slots *known, pw_beam_map_entry **keys) {
  size_t count = 0;
  *keys = pw_beam_allocate(beam->heap, known->count * sizeof **keys);
  for (const slot *place = known->first; place; place = place->next) {
    pw_beam_value key =
        pw_beam_is_lazy(place->key) ? pw_beam_as_lazy(place->key)->seed : place->key;
    if (key && pw_beam_is_ground(key)) (*keys)[count++].key = key;
  }
  return count;
}

static bool lacks_required(const slots *known, const pw_beam_map_field *field) {
  if (!field->required || field->literal) return false;
  for (const slot *place = known->first; place; place = place->next)
    if (place->field == field && place->value) return false;
  return true;
}

static void add_entry(pw_beam_decision decision, pw_beam_lazy *lazy,
                      const pw_beam_map_field *field) {
  pw_beam *beam = decision.beam;
  pw_beam_map_entry *taken;
  size_t count = ground_keys(beam, lazy->slots, &taken);
  /* With an unused key as its seed, the new key differs from the others even where the path may not
   * fork. */
  pw_beam_value seed = unused_key(beam, field->key, taken, count);
  pw_beam_value key = pw_beam_lazy_new(beam, field->key, seed);
  for (const slot *other = lazy->slots->first; other; other = other->next)
    pw_beam_lazy_keep_apart(beam, key, other->key);
  slot *place = slot_of_key(decision, lazy, key);
  if (!place || place->is_decided || place->field != field)
    pw_beam_stop(beam, PW_END_INFEASIBLE, "a key that the map has already");
  fill(beam, place);
  beam->lazy->cells++;
}

static void add_further_entries(pw_beam *beam, pw_beam_lazy *lazy) {
  const pw_beam_shape *shape = lazy->type.shapes[0];
  for (const pw_beam_map_field *field = shape->fields; field < shape->fields + shape->arity;
       field++) {
    if (field->literal || !field->key->count || !field->value->count) continue;
    if (lacks_required(lazy->slots, field)) add_entry(pw_beam_decision_open(beam), lazy, field);
    for (;;) {
      pw_beam_decision decision = pw_beam_decision_open(beam);
      if (!pw_beam_choose(beam, 2, 0)) break;
      add_entry(decision, lazy, field);
    }
  }
}

/* The overlays from the map down, and in `*base` what lies under them. */
static size_t list_overlays(pw_beam *beam, pw_beam_value *base, const overlay ***overlays) {
  size_t count = 0;
  pw_beam_value top = *base;
  for (; pw_beam_is_lazy(*base) && pw_beam_as_lazy(*base)->overlay; count++)
    *base = pw_beam_peek(pw_beam_as_lazy(*base)->overlay->base);
  *overlays = pw_beam_allocate(beam->heap, count * sizeof **overlays);
  for (size_t i = 0; i < count; i++) {
    (*overlays)[i] = pw_beam_as_lazy(top)->overlay;
    top = (*overlays)[i]->base;
  }
  return count;
}

pw_beam_value pw_beam_force_map(pw_beam *beam, pw_beam_lazy *lazy) {
  assert(lazy->type.kinds == PW_BEAM_KINDS(MAP));
  if (lazy->overlay) {
    pw_beam_value map = pw_beam_lazy_value(lazy);
    const overlay **overlays;
    size_t count = list_overlays(beam, &map, &overlays);
    map = pw_beam_force(beam, map);
    while (count--) map = change(beam, map, overlays[count]->key, overlays[count]->value);
    return map;
  }
  if (pw_beam_lazy_choose_shape(beam, lazy)->example) return lazy->type.shapes[0]->example;
  slots *known = slots_of(beam, lazy);
  for (slot *place = known->first; place; place = place->next) decide(beam, lazy, place);
  add_further_entries(beam, lazy);
  pw_beam_map_entry *entries = pw_beam_allocate(beam->heap, known->count * sizeof *entries);
  size_t count = 0;
  for (const slot *place = known->first; place; place = place->next)
    if (place->value) entries[count++] = (pw_beam_map_entry){place->key, place->value};
  return pw_beam_map_of_distinct(beam, entries, count);
}

/* ---- Witnesses ---- */

/* Makes a map of entries with ground keys. The last entry for a key counts, and if that has no
 * value the key is absent. */
static pw_beam_value finish_witness(pw_beam *beam, pw_beam_map_entry *entries, size_t count) {
  pw_beam_value marked = pw_beam_new_map(beam->heap, beam->atoms, entries, count);
  count = 0;
  for (uint32_t i = 0; i < pw_beam_map_size(marked); i++)
    if (pw_beam_map_at(marked, i).value) entries[count++] = pw_beam_map_at(marked, i);
  return pw_beam_new_map(beam->heap, beam->atoms, entries, count);
}

static pw_beam_value witness_of_overlay(pw_beam *beam, pw_beam_value map) {
  const overlay **overlays;
  size_t changes = list_overlays(beam, &map, &overlays);
  map = pw_beam_witness(beam, map);
  size_t count = pw_beam_map_size(map);
  pw_beam_map_entry *entries = pw_beam_allocate(beam->heap, (count + changes) * sizeof *entries);
  for (size_t i = 0; i < count; i++) entries[i] = pw_beam_map_at(map, i);
  while (changes--)
    entries[count++] = (pw_beam_map_entry){pw_beam_witness(beam, overlays[changes]->key),
                                           overlays[changes]->value};
  return finish_witness(beam, entries, count);
}

pw_beam_value pw_beam_witness_of_map(pw_beam *beam, pw_beam_lazy *lazy) {
  if (lazy->overlay) return witness_of_overlay(beam, pw_beam_lazy_value(lazy));
  if (pw_beam_lazy_choose_shape(beam, lazy)->example) return lazy->type.shapes[0]->example;
  const slots *known = slots_of(beam, lazy);
  const pw_beam_shape *shape = lazy->type.shapes[0];
  pw_beam_map_entry *entries =
      pw_beam_allocate(beam->heap, (known->count + shape->arity) * sizeof *entries);
  size_t count = 0;
  for (const slot *place = known->first; place; place = place->next)
    if (place->is_decided || place->field->literal)
      entries[count++] = (pw_beam_map_entry){pw_beam_witness(beam, place->key), place->value};
  for (const pw_beam_map_field *field = shape->fields; field < shape->fields + shape->arity;
       field++) {
    if (!lacks_required(known, field)) continue;
    pw_beam_value key = unused_key(beam, field->key, entries, count);
    if (!key) key = pw_beam_witness(beam, pw_beam_lazy_new(beam, field->key, PW_BEAM_NO_VALUE));
    entries[count++] =
        (pw_beam_map_entry){key, pw_beam_lazy_new(beam, field->value, PW_BEAM_NO_VALUE)};
  }
  return finish_witness(beam, entries, count);
}
