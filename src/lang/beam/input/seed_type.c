#include "lang/beam/input/seed_type.h"

#include "base/tunables.h"
#include "base/vector.h"
#include "lang/beam/input/member.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/ground.h"
#include "lang/beam/value/map.h"

/* Deeper than this, a seed allows any term. */
enum { DEEPEST = 200 };
/* As in a[b][]=c. */
enum { PARAMETER_NESTING = 2 };

typedef struct builder {
  pw_arena *arena;
  pw_beam_atoms *atoms;
  const pw_beam_struct_types *structs;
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
  if (!forms->count) return word(self, "term");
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

static pw_beam_value field_form(builder self, const char *need, pw_beam_value key,
                                pw_beam_value type) {
  return PW_BEAM_TUPLE(self.arena, word(self, need), key, type);
}

static pw_beam_value literal(builder self, pw_beam_value key) {
  return PW_BEAM_TUPLE(self.arena, word(self, "value"), key);
}

static pw_beam_value finish_map(builder self, value_list *fields) {
  return PW_BEAM_TUPLE(self.arena, word(self, "map"), finish_list(self, fields, PW_BEAM_NIL));
}

/* A struct has the type that its module declares, if it is of that. Otherwise it keeps its name,
 * its fields and the modules that they name, such as a date's calendar. */
static pw_beam_value struct_type(builder self, pw_beam_value map, unsigned depth) {
  for (size_t i = 0; i < self.structs->count; i++)
    if (pw_beam_type_admits_ground(self.structs->types[i], map)) return self.structs->forms[i];
  value_list fields = {0};
  for (uint32_t i = 0; i < pw_beam_map_size(map); i++) {
    pw_beam_map_entry entry = pw_beam_map_at(map, i);
    pw_beam_value type = entry.key == word(self, "__struct__") || names_module(self, entry.value)
                             ? PW_BEAM_TUPLE(self.arena, word(self, "atom"), entry.value)
                             : type_of(self, entry.value, depth);
    PW_PUSH(fields, field_form(self, "required", literal(self, entry.key), type));
  }
  return finish_map(self, &fields);
}

/* What a query string can make of a parameter: a=b gives text, a[]=b a list and a[b]=c a map. */
static pw_beam_value parameter_type(builder self, unsigned nesting) {
  pw_arena *arena = self.arena;
  pw_beam_value text = PW_BEAM_TUPLE(arena, word(self, "bits"), pw_beam_small(0), pw_beam_small(8));
  if (!nesting) return text;
  pw_beam_value inner = parameter_type(self, nesting - 1), nil = word(self, "nil");
  value_list fields = {0};
  PW_PUSH(fields, field_form(self, "optional", text, inner));
  pw_beam_value list = either(self, nil, PW_BEAM_TUPLE(arena, word(self, "list"), inner, nil));
  return either(self, text, either(self, list, finish_map(self, &fields)));
}

static bool is_string(pw_beam_value value) {
  return pw_beam_is_boxed(value, PW_BEAM_KIND_BITS) &&
         pw_beam_bits_are_utf8(*pw_beam_as_bits(value));
}

static bool is_parameter(pw_beam_value value, unsigned nesting) {
  if (is_string(value) || !nesting) return is_string(value);
  if (pw_beam_is_cons(value)) return is_parameter(pw_beam_as_cons(value)->head, nesting - 1);
  if (!pw_beam_is_boxed(value, PW_BEAM_KIND_MAP) || !pw_beam_map_size(value)) return false;
  pw_beam_map_entry first = pw_beam_map_at(value, 0);
  return is_string(first.key) && is_parameter(first.value, nesting - 1);
}

static pw_beam_value value_type(builder self, pw_beam_map_entry entry, unsigned depth) {
  if (!is_string(entry.key) || !is_parameter(entry.value, PARAMETER_NESTING))
    return type_of(self, entry.value, depth);
  pw_beam_value parameter = parameter_type(self, PARAMETER_NESTING);
  return is_string(entry.value) ? parameter
                                : either(self, type_of(self, entry.value, depth), parameter);
}

/* A map that is no struct may lose keys, and gain some like them. */
static pw_beam_value map_type(builder self, pw_beam_value map, unsigned depth) {
  pw_beam_value name_key = word(self, "__struct__"), name = pw_beam_map_get_atom(map, name_key);
  if (pw_beam_is_atom(name)) return struct_type(self, map, depth);
  if (!pw_beam_map_size(map))
    return PW_BEAM_TUPLE(self.arena, word(self, "ref"), pw_beam_small(PW_BEAM_TABLE_MAPS));
  value_list fields = {0}, keys = {0}, values = {0};
  if (!name)
    PW_PUSH(fields, field_form(self, "optional", literal(self, name_key), word(self, "none")));
  for (uint32_t i = 0; i < pw_beam_map_size(map); i++) {
    pw_beam_map_entry entry = pw_beam_map_at(map, i);
    pw_beam_value type = value_type(self, entry, depth);
    PW_PUSH(fields, field_form(self, "optional", literal(self, entry.key), type));
    add_form(self, &keys, type_of(self, entry.key, depth));
    add_form(self, &values, type);
  }
  PW_PUSH(fields,
          field_form(self, "optional", finish_union(self, &keys), finish_union(self, &values)));
  return finish_map(self, &fields);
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
    return PW_BEAM_TUPLE(arena, word(self, "fun"), finish_list(self, &parts, PW_BEAM_NIL),
                         word(self, "term"));
  case PW_BEAM_KIND_TUPLE:
    for (uint32_t i = 0; i < pw_beam_as_tuple(seed)->box.size; i++)
      PW_PUSH(parts, type_of(self, pw_beam_element(seed, i), depth));
    return PW_BEAM_TUPLE(arena, word(self, "tuple"), finish_list(self, &parts, PW_BEAM_NIL));
  default: return list_type(self, seed, depth);
  }
}

pw_beam_value pw_beam_seed_type(pw_arena *arena, pw_beam_atoms *atoms,
                                const pw_beam_struct_types *structs, pw_beam_value seed) {
  return type_of((builder){arena, atoms, structs}, seed, 0);
}
