#include "lang/beam/input/seed.h"

#include "lang/beam/machine/limits.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/list.h"
#include "lang/beam/value/map.h"

/* Deeper than this, a seed is left as it is. */
enum { DEEPEST = 200 };

typedef struct builder {
  pw_arena *arena;
  pw_beam_atoms *atoms;
} builder;

/* ---- Equality ---- */

static pw_beam_value run_closure(pw_beam *beam, const pw_beam_value *arguments, void *note) {
  (void)arguments, (void)note;
  pw_beam_stop(beam, PW_END_UNSUPPORTED, "a call of a closure that the seed's own code made");
}

pw_beam_value pw_beam_seed_note(pw_beam_value fun) {
  const pw_beam_fun *opened = pw_beam_as_fun(fun);
  bool is_noted = opened->kind == PW_BEAM_FUN_NATIVE && opened->native.run == run_closure;
  return is_noted ? pw_beam_boxed(opened->native.data) : PW_BEAM_NO_VALUE;
}

/* A seed of the user's may have the tag and nothing else of a note. */
static bool is_note(builder self, pw_beam_value value) {
  if (!pw_beam_is_tuple_of(value, 3) ||
      !pw_beam_is_atom_named(self.atoms, pw_beam_element(value, 0), "$pathwise_source") ||
      !pw_beam_is_boxed(pw_beam_element(value, 1), PW_BEAM_KIND_BITS))
    return false;
  pw_beam_value kind = pw_beam_element(value, 2);
  return pw_beam_is_atom(kind) ||
         (pw_beam_is_tuple_of(kind, 2) && pw_beam_is_small(pw_beam_element(kind, 1)) &&
          (uint64_t)pw_beam_small_number(pw_beam_element(kind, 1)) <= PW_BEAM_MAX_ARITY);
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
    pw_beam_list_builder elements = {0};
    for (; pw_beam_is_cons(seed); seed = pw_beam_as_cons(seed)->tail)
      pw_beam_list_add(self.arena, &elements, realize(self, pw_beam_as_cons(seed)->head, depth));
    return pw_beam_list_finish(&elements, realize(self, seed, depth));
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
  if (is_note(self, seed)) return from_note(self, seed);
  pw_beam_value tuple = pw_beam_new_tuple(self.arena, NULL, arity);
  for (uint32_t i = 0; i < arity; i++)
    pw_beam_as_tuple(tuple)->elements[i] = realize(self, pw_beam_element(seed, i), depth);
  return tuple;
}

pw_beam_value pw_beam_seed_realize(pw_arena *arena, pw_beam_atoms *atoms, pw_beam_value seed) {
  return realize((builder){arena, atoms}, seed, 0);
}
