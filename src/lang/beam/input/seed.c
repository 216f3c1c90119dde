#include "lang/beam/input/seed.h"

#include "base/map.h"
#include "base/vector.h"
#include "lang/beam/host/plain.h"
#include "lang/beam/value/bits_compare.h"
#include "lang/beam/value/map.h"
#include "lang/beam/value/number.h"

/* Deeper than this, a seed is left as it is and allows any term. A list or map whose elements have
 * more types than MOST_FORMS allows any element. */
enum { DEEPEST = 200, MOST_FORMS = 200 };

typedef struct builder {
  pw_arena *arena;
  pw_atoms *atoms;
} builder;

typedef PW_VECTOR(pw_value) value_list;

static pw_value word(builder self, const char *text) { return pw_plain_atom(self.atoms, text); }

static pw_value finish_list(builder self, value_list *items, pw_value tail) {
  pw_value list = pw_value_new_list(self.arena, items->items, items->count, tail);
  PW_RELEASE(*items);
  return list;
}

/* ---- Equality ---- */

static bool same_layer(pw_value a, pw_value b, value_list *rest) {
  pw_kind kind = pw_value_kind(a);
  if (kind != pw_value_kind(b)) return false;
  if (kind == PW_KIND_INTEGER || kind == PW_KIND_FLOAT) return pw_number_order(a, b) == 0;
  if (kind == PW_KIND_BITS) return pw_bits_order(a, b) == 0;
  if (kind == PW_KIND_CONS) {
    PW_PUSH(*rest, pw_value_cons(a)->tail), PW_PUSH(*rest, pw_value_cons(b)->tail);
    PW_PUSH(*rest, pw_value_cons(a)->head), PW_PUSH(*rest, pw_value_cons(b)->head);
    return true;
  }
  if (kind != PW_KIND_TUPLE && kind != PW_KIND_MAP) return false;
  uint32_t size = ((const pw_box *)pw_value_pointer(a))->size;
  if (size != ((const pw_box *)pw_value_pointer(b))->size) return false;
  for (uint32_t i = 0; i < size; i++) {
    if (kind == PW_KIND_TUPLE) {
      PW_PUSH(*rest, pw_plain_at(a, i)), PW_PUSH(*rest, pw_plain_at(b, i));
    } else {
      pw_entry left = pw_value_map_entry(a, i), right = pw_value_map_entry(b, i);
      PW_PUSH(*rest, left.key), PW_PUSH(*rest, right.key);
      PW_PUSH(*rest, left.value), PW_PUSH(*rest, right.value);
    }
  }
  return true;
}

bool pw_seed_same(pw_value a, pw_value b) {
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

static pw_value run_closure(pw_beam *beam, const pw_value *arguments, void *note) {
  (void)arguments, (void)note;
  pw_beam_stop(beam, PW_END_UNSUPPORTED, "a call of a closure that the seed's own code made");
}

pw_value pw_seed_note(pw_value fun) {
  const pw_fun *opened = pw_value_fun(fun);
  bool is_noted = opened->kind == PW_FUN_NATIVE && opened->native.run == run_closure;
  return is_noted ? pw_value_boxed(opened->native.data) : PW_NO_VALUE;
}

static pw_value from_note(builder self, pw_value note) {
  pw_value kind = pw_plain_at(note, 2);
  size_t size;
  const uint8_t *text = pw_plain_bytes(pw_plain_at(note, 1), &size);
  /* Above the numbers that a path gives out. */
  uint32_t number = (uint32_t)pw_hash_bytes(text, size) | 3U * PW_FIRST_INPUT_HANDLE;
  if (pw_plain_is(self.atoms, kind, "pid")) return PW_INPUT_PID;
  if (pw_plain_is(self.atoms, kind, "port")) return pw_value_handle(PW_KIND_PORT, number);
  if (pw_value_is_atom(kind)) return pw_value_handle(PW_KIND_REFERENCE, number);
  uint32_t arity = (uint32_t)pw_value_small_number(pw_plain_at(kind, 1));
  return pw_fun_new_native(self.arena, arity, run_closure, pw_value_pointer(note), number);
}

static pw_value realize(builder self, pw_value seed, unsigned depth) {
  if (depth++ > DEEPEST) return seed;
  if (pw_value_is_cons(seed)) {
    value_list elements = {0};
    for (; pw_value_is_cons(seed); seed = pw_value_cons(seed)->tail)
      PW_PUSH(elements, realize(self, pw_value_cons(seed)->head, depth));
    return finish_list(self, &elements, realize(self, seed, depth));
  }
  if (pw_value_is_boxed(seed, PW_KIND_MAP)) {
    uint32_t size = pw_value_map_size(seed);
    pw_entry *entries = pw_arena_new(self.arena, size, sizeof *entries);
    for (uint32_t i = 0; i < size; i++) {
      pw_entry entry = pw_value_map_entry(seed, i);
      entries[i] = (pw_entry){realize(self, entry.key, depth), realize(self, entry.value, depth)};
    }
    return pw_value_new_map(self.arena, self.atoms, entries, size);
  }
  if (!pw_value_is_boxed(seed, PW_KIND_TUPLE)) return seed;
  uint32_t arity = pw_value_tuple(seed)->box.size;
  if (arity == 3 && pw_plain_is(self.atoms, pw_plain_at(seed, 0), "$pathwise_source"))
    return from_note(self, seed);
  pw_value tuple = pw_value_new_tuple(self.arena, NULL, arity);
  for (uint32_t i = 0; i < arity; i++)
    pw_value_tuple(tuple)->elements[i] = realize(self, pw_plain_at(seed, i), depth);
  return tuple;
}

pw_value pw_seed_realize(pw_arena *arena, pw_atoms *atoms, pw_value seed) {
  return realize((builder){arena, atoms}, seed, 0);
}

/* ---- Types ---- */

static pw_value type_of(builder self, pw_value seed, unsigned depth);

static void add_form(builder self, value_list *forms, pw_value form) {
  if (forms->count > MOST_FORMS) return;
  for (size_t i = 0; i < forms->count; i++)
    if (pw_seed_same(forms->items[i], form)) return;
  if (forms->count == MOST_FORMS) form = word(self, "any");
  PW_PUSH(*forms, form);
}

static pw_value finish_union(builder self, value_list *forms) {
  if (!forms->count) return word(self, "any");
  return PW_TUPLE(self.arena, word(self, "union"), finish_list(self, forms, PW_NIL));
}

static pw_value either(builder self, pw_value first, pw_value second) {
  pw_value both = pw_value_new_list(self.arena, (pw_value[]){first, second}, 2, PW_NIL);
  return PW_TUPLE(self.arena, word(self, "union"), both);
}

static pw_value list_type(builder self, pw_value list, unsigned depth) {
  value_list forms = {0};
  for (; pw_value_is_cons(list); list = pw_value_cons(list)->tail)
    add_form(self, &forms, type_of(self, pw_value_cons(list)->head, depth));
  pw_value nil = word(self, "nil");
  pw_value end = list == PW_NIL ? nil : either(self, nil, type_of(self, list, depth));
  return either(self, nil,
                PW_TUPLE(self.arena, word(self, "list"), finish_union(self, &forms), end));
}

static bool names_module(builder self, pw_value value) {
  static const char PREFIX[] = "Elixir.";
  return pw_value_is_atom(value) &&
         strncmp(pw_atoms_text(self.atoms, value, NULL), PREFIX, strlen(PREFIX)) == 0;
}

/* A struct keeps its name, its fields and the modules that they name, such as a date's calendar.
 * Any other map may lose keys, and gain some like them. */
static pw_value map_type(builder self, pw_value map, unsigned depth) {
  pw_value name_key = word(self, "__struct__"), name = pw_value_map_field(map, name_key);
  bool is_struct = pw_value_is_atom(name);
  pw_value need = word(self, is_struct ? "required" : "optional");
  value_list fields = {0}, keys = {0}, values = {0};
  for (uint32_t i = 0; i < pw_value_map_size(map); i++) {
    pw_entry entry = pw_value_map_entry(map, i);
    pw_value type = is_struct && (entry.key == name_key || names_module(self, entry.value))
                        ? PW_TUPLE(self.arena, word(self, "atom"), entry.value)
                        : type_of(self, entry.value, depth);
    pw_value key = PW_TUPLE(self.arena, word(self, "value"), entry.key);
    PW_PUSH(fields, PW_TUPLE(self.arena, need, key, type));
    if (is_struct) continue;
    add_form(self, &keys, type_of(self, entry.key, depth));
    add_form(self, &values, type);
  }
  if (!is_struct)
    PW_PUSH(fields,
            PW_TUPLE(self.arena, need, finish_union(self, &keys), finish_union(self, &values)));
  return PW_TUPLE(self.arena, word(self, "map"), finish_list(self, &fields, PW_NIL));
}

static pw_value type_of(builder self, pw_value seed, unsigned depth) {
  pw_arena *arena = self.arena;
  pw_value any = word(self, "any"), none = word(self, "none"), atom = word(self, "atom");
  if (depth++ > DEEPEST) return any;
  value_list parts = {0};
  switch (pw_value_kind(seed)) {
  case PW_KIND_INTEGER: return PW_TUPLE(arena, word(self, "integer"), none, none);
  case PW_KIND_FLOAT: return word(self, "float");
  case PW_KIND_PID: return word(self, "pid");
  case PW_KIND_PORT: return word(self, "port");
  case PW_KIND_REFERENCE: return word(self, "reference");
  case PW_KIND_MAP: return map_type(self, seed, depth);
  case PW_KIND_ATOM:
    if (seed != PW_ATOM_FALSE && seed != PW_ATOM_TRUE) return atom;
    return either(self, PW_TUPLE(arena, atom, PW_ATOM_FALSE), PW_TUPLE(arena, atom, PW_ATOM_TRUE));
  case PW_KIND_BITS:
    return PW_TUPLE(arena, word(self, "bits"), pw_value_small(0),
                    pw_value_small(pw_value_bits(seed)->size % 8 ? 1 : 8));
  case PW_KIND_FUN:
    while (parts.count < pw_value_fun(seed)->arity) PW_PUSH(parts, any);
    return PW_TUPLE(arena, word(self, "fun"), finish_list(self, &parts, PW_NIL), any);
  case PW_KIND_TUPLE:
    for (uint32_t i = 0; i < pw_value_tuple(seed)->box.size; i++)
      PW_PUSH(parts, type_of(self, pw_plain_at(seed, i), depth));
    return PW_TUPLE(arena, word(self, "tuple"), finish_list(self, &parts, PW_NIL));
  default: return list_type(self, seed, depth);
  }
}

pw_value pw_seed_type(pw_arena *arena, pw_atoms *atoms, pw_value seed) {
  return type_of((builder){arena, atoms}, seed, 0);
}
