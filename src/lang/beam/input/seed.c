#include "lang/beam/input/seed.h"

#include "base/map.h"
#include "base/vector.h"
#include "lang/beam/bits/compare.h"
#include "lang/beam/number/number.h"
#include "lang/beam/value/map.h"
#include "lang/beam/value/plain.h"

/* Deeper than this, a seed is left as it is and allows any term. A list or map whose elements have
 * more types than MOST_FORMS allows any element. */
enum { DEEPEST = 200, MOST_FORMS = 200 };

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

/* ---- Equality ---- */

static bool same_layer(pw_beam_value a, pw_beam_value b, value_list *rest) {
  pw_beam_kind kind = pw_beam_kind_of(a);
  if (kind != pw_beam_kind_of(b)) return false;
  if (kind == PW_BEAM_KIND_INTEGER || kind == PW_BEAM_KIND_FLOAT)
    return pw_beam_number_order(a, b) == 0;
  if (kind == PW_BEAM_KIND_BITS) return pw_beam_bits_order(a, b) == 0;
  if (kind == PW_BEAM_KIND_CONS) {
    PW_PUSH(*rest, pw_beam_as_cons(a)->tail), PW_PUSH(*rest, pw_beam_as_cons(b)->tail);
    PW_PUSH(*rest, pw_beam_as_cons(a)->head), PW_PUSH(*rest, pw_beam_as_cons(b)->head);
    return true;
  }
  if (kind != PW_BEAM_KIND_TUPLE && kind != PW_BEAM_KIND_MAP) return false;
  uint32_t size = ((const pw_beam_box *)pw_beam_pointer_of(a))->size;
  if (size != ((const pw_beam_box *)pw_beam_pointer_of(b))->size) return false;
  for (uint32_t i = 0; i < size; i++) {
    if (kind == PW_BEAM_KIND_TUPLE) {
      PW_PUSH(*rest, pw_beam_element(a, i)), PW_PUSH(*rest, pw_beam_element(b, i));
    } else {
      pw_beam_map_entry left = pw_beam_map_at(a, i), right = pw_beam_map_at(b, i);
      PW_PUSH(*rest, left.key), PW_PUSH(*rest, right.key);
      PW_PUSH(*rest, left.value), PW_PUSH(*rest, right.value);
    }
  }
  return true;
}

bool pw_beam_same_ground(pw_beam_value a, pw_beam_value b) {
  value_list rest = {0};
  bool same = a == b || same_layer(a, b, &rest);
  while (same && rest.count) {
    b = PW_POP(rest);
    a = PW_POP(rest);
    same = a == b || same_layer(a, b, &rest);
  }
  PW_RELEASE(rest);
  return same;
}

/* ---- Notes ---- */

static pw_beam_value run_closure(pw_beam *beam, const pw_beam_value *arguments, void *note) {
  (void)arguments, (void)note;
  pw_beam_stop(beam, PW_END_UNSUPPORTED, "a call of a closure that the seed's own code made");
}

pw_beam_value pw_beam_seed_note(pw_beam_value fun) {
  const pw_beam_fun *opened = pw_beam_as_fun(fun);
  bool is_noted = opened->kind == PW_BEAM_FUN_NATIVE && opened->native.run == run_closure;
  return is_noted ? pw_beam_boxed(opened->native.data) : PW_BEAM_NO_VALUE;
}

static pw_beam_value from_note(builder self, pw_beam_value note) {
  pw_beam_value kind = pw_beam_element(note, 2);
  size_t size;
  const uint8_t *text = pw_beam_binary_bytes(pw_beam_element(note, 1), &size);
  /* Above the numbers that a path gives out. */
  uint32_t number = (uint32_t)pw_hash_bytes(text, size) | 3U * PW_BEAM_FIRST_INPUT_HANDLE;
  if (pw_beam_is_atom_named(self.atoms, kind, "pid")) return PW_BEAM_INPUT_PID;
  if (pw_beam_is_atom_named(self.atoms, kind, "port"))
    return pw_beam_handle(PW_BEAM_KIND_PORT, number);
  if (pw_beam_is_atom(kind)) return pw_beam_handle(PW_BEAM_KIND_REFERENCE, number);
  uint32_t arity = (uint32_t)pw_beam_small_number(pw_beam_element(kind, 1));
  return pw_beam_fun_new_native(self.arena, arity, run_closure, pw_beam_pointer_of(note), number);
}

static pw_beam_value realize(builder self, pw_beam_value seed, unsigned depth) {
  if (depth++ > DEEPEST) return seed;
  if (pw_beam_is_cons(seed)) {
    value_list elements = {0};
    for (; pw_beam_is_cons(seed); seed = pw_beam_as_cons(seed)->tail)
      PW_PUSH(elements, realize(self, pw_beam_as_cons(seed)->head, depth));
    return finish_list(self, &elements, realize(self, seed, depth));
  }
  if (pw_beam_is_boxed(seed, PW_BEAM_KIND_MAP)) {
    uint32_t size = pw_beam_map_size(seed);
    pw_beam_map_entry *entries = pw_arena_new(self.arena, size, sizeof *entries);
    for (uint32_t i = 0; i < size; i++) {
      pw_beam_map_entry entry = pw_beam_map_at(seed, i);
      entries[i] =
          (pw_beam_map_entry){realize(self, entry.key, depth), realize(self, entry.value, depth)};
    }
    return pw_beam_new_map(self.arena, self.atoms, entries, size);
  }
  if (!pw_beam_is_boxed(seed, PW_BEAM_KIND_TUPLE)) return seed;
  uint32_t arity = pw_beam_as_tuple(seed)->box.size;
  if (arity == 3 && pw_beam_is_atom_named(self.atoms, pw_beam_element(seed, 0), "$pathwise_source"))
    return from_note(self, seed);
  pw_beam_value tuple = pw_beam_new_tuple(self.arena, NULL, arity);
  for (uint32_t i = 0; i < arity; i++)
    pw_beam_as_tuple(tuple)->elements[i] = realize(self, pw_beam_element(seed, i), depth);
  return tuple;
}

pw_beam_value pw_beam_seed_realize(pw_arena *arena, pw_beam_atoms *atoms, pw_beam_value seed) {
  return realize((builder){arena, atoms}, seed, 0);
}

/* ---- Types ---- */

static pw_beam_value type_of(builder self, pw_beam_value seed, unsigned depth);

static void add_form(builder self, value_list *forms, pw_beam_value form) {
  if (forms->count > MOST_FORMS) return;
  for (size_t i = 0; i < forms->count; i++)
    if (pw_beam_same_ground(forms->items[i], form)) return;
  if (forms->count == MOST_FORMS) form = word(self, "any");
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
  static const char PREFIX[] = "Elixir.";
  return pw_beam_is_atom(value) &&
         strncmp(pw_beam_atoms_text(self.atoms, value, NULL), PREFIX, strlen(PREFIX)) == 0;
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
