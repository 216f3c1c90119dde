#include "lang/beam/input/seed_type.h"

#include "base/tunables.h"
#include "base/vector.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/ground.h"
#include "lang/beam/value/map.h"

/* Deeper than this, a seed allows any term. */
enum { DEEPEST = 200 };

typedef struct builder {
  pw_arena *arena;
  pw_beam_atoms *atoms;
} builder;

typedef PW_VECTOR(pw_beam_value) value_list;

static pw_beam_value word(builder self, const char *text) {
  return pw_beam_atom_named(self.atoms, text);
}

static pw_beam_value finish_list(builder self, value_list *items, pw_beam_value tail) {
  pw_beam_value list = pw_beam_new_list(self.arena, items->items, items->count, tail);
  PW_RELEASE(*items);
  return list;
}

static pw_beam_value type_of(builder self, pw_beam_value seed, unsigned depth);

static void add_form(builder self, value_list *forms, pw_beam_value form) {
  if (forms->count > PW_TUNED(beam_seed_types)) return;
  for (size_t i = 0; i < forms->count; i++)
    if (pw_beam_same_ground(forms->items[i], form)) return;
  if (forms->count == PW_TUNED(beam_seed_types)) form = word(self, "any");
  PW_PUSH(*forms, form);
}

static pw_beam_value finish_union(builder self, value_list *forms) {
  if (!forms->count) return word(self, "any");
  return PW_BEAM_TUPLE(self.arena, word(self, "union"), finish_list(self, forms, PW_BEAM_NIL));
}

static pw_beam_value either(builder self, pw_beam_value first, pw_beam_value second) {
  pw_beam_value both =
      pw_beam_new_list(self.arena, (pw_beam_value[]){first, second}, 2, PW_BEAM_NIL);
  return PW_BEAM_TUPLE(self.arena, word(self, "union"), both);
}

static pw_beam_value list_type(builder self, pw_beam_value list, unsigned depth) {
  value_list forms = {0};
  for (; pw_beam_is_cons(list); list = pw_beam_as_cons(list)->tail)
    add_form(self, &forms, type_of(self, pw_beam_as_cons(list)->head, depth));
  pw_beam_value nil = word(self, "nil");
  pw_beam_value end = list == PW_BEAM_NIL ? nil : either(self, nil, type_of(self, list, depth));
  return either(self, nil,
                PW_BEAM_TUPLE(self.arena, word(self, "list"), finish_union(self, &forms), end));
}

static bool names_module(builder self, pw_beam_value value) {
  if (!pw_beam_is_atom(value)) return false;
  const char *name = pw_beam_atoms_text(self.atoms, value, NULL);
  return pw_beam_without_elixir_prefix(name) != name;
}

/* A struct keeps its name, its fields and the modules that they name, such as a date's calendar.
 * Any other map may lose keys, and gain some like them. */
static pw_beam_value map_type(builder self, pw_beam_value map, unsigned depth) {
  pw_beam_value name_key = word(self, "__struct__"), name = pw_beam_map_get_atom(map, name_key);
  bool is_struct = pw_beam_is_atom(name);
  pw_beam_value need = word(self, is_struct ? "required" : "optional");
  value_list fields = {0}, keys = {0}, values = {0};
  for (uint32_t i = 0; i < pw_beam_map_size(map); i++) {
    pw_beam_map_entry entry = pw_beam_map_at(map, i);
    pw_beam_value type = is_struct && (entry.key == name_key || names_module(self, entry.value))
                             ? PW_BEAM_TUPLE(self.arena, word(self, "atom"), entry.value)
                             : type_of(self, entry.value, depth);
    pw_beam_value key = PW_BEAM_TUPLE(self.arena, word(self, "value"), entry.key);
    PW_PUSH(fields, PW_BEAM_TUPLE(self.arena, need, key, type));
    if (is_struct) continue;
    add_form(self, &keys, type_of(self, entry.key, depth));
    add_form(self, &values, type);
  }
  if (!is_struct)
    PW_PUSH(fields, PW_BEAM_TUPLE(self.arena, need, finish_union(self, &keys),
                                  finish_union(self, &values)));
  return PW_BEAM_TUPLE(self.arena, word(self, "map"), finish_list(self, &fields, PW_BEAM_NIL));
}

static pw_beam_value type_of(builder self, pw_beam_value seed, unsigned depth) {
  pw_arena *arena = self.arena;
  pw_beam_value any = word(self, "any"), none = word(self, "none"), atom = word(self, "atom");
  if (depth++ > DEEPEST) return any;
  value_list parts = {0};
  switch (pw_beam_kind_of(seed)) {
  case PW_BEAM_KIND_INTEGER: return PW_BEAM_TUPLE(arena, word(self, "integer"), none, none);
  case PW_BEAM_KIND_FLOAT: return word(self, "float");
  case PW_BEAM_KIND_PID: return word(self, "pid");
  case PW_BEAM_KIND_PORT: return word(self, "port");
  case PW_BEAM_KIND_REFERENCE: return word(self, "reference");
  case PW_BEAM_KIND_MAP: return map_type(self, seed, depth);
  case PW_BEAM_KIND_ATOM:
    if (seed != PW_BEAM_FALSE && seed != PW_BEAM_TRUE) return atom;
    return either(self, PW_BEAM_TUPLE(arena, atom, PW_BEAM_FALSE),
                  PW_BEAM_TUPLE(arena, atom, PW_BEAM_TRUE));
  case PW_BEAM_KIND_BITS:
    return PW_BEAM_TUPLE(arena, word(self, "bits"), pw_beam_small(0),
                         pw_beam_small(pw_beam_as_bits(seed)->size % 8 ? 1 : 8));
  case PW_BEAM_KIND_FUN:
    while (parts.count < pw_beam_as_fun(seed)->arity) PW_PUSH(parts, any);
    return PW_BEAM_TUPLE(arena, word(self, "fun"), finish_list(self, &parts, PW_BEAM_NIL), any);
  case PW_BEAM_KIND_TUPLE:
    for (uint32_t i = 0; i < pw_beam_as_tuple(seed)->box.size; i++)
      PW_PUSH(parts, type_of(self, pw_beam_element(seed, i), depth));
    return PW_BEAM_TUPLE(arena, word(self, "tuple"), finish_list(self, &parts, PW_BEAM_NIL));
  default: return list_type(self, seed, depth);
  }
}

pw_beam_value pw_beam_seed_type(pw_arena *arena, pw_beam_atoms *atoms, pw_beam_value seed) {
  return type_of((builder){arena, atoms}, seed, 0);
}
