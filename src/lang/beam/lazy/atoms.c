#include "lang/beam/lazy/atoms.h"

#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/machine.h"

#include <assert.h>

enum { LETTERS = 26 };

static bool lacks_atom(const pw_beam_shape *shape, uint64_t atom) {
  return shape->kind != PW_BEAM_KIND_ATOM || shape->atom != atom;
}

static bool is_anonymous(const pw_beam_lazy *lazy) { return !lazy->type.shapes[0]->atom; }

/* The seed, unless its name has since gone to an atom that this one is known to differ from. */
static pw_beam_value live_seed(pw_beam_lazy *lazy) {
  if (pw_beam_is_atom(lazy->seed) && pw_beam_lazy_excludes(lazy, lazy->seed))
    lazy->seed = PW_BEAM_NO_VALUE;
  return lazy->seed;
}

bool pw_beam_lazy_is_atom(pw_beam *beam, pw_beam_value value, pw_beam_value atom) {
  value = pw_beam_lazy_decided(value);
  if (!pw_beam_is_lazy(value)) return value == atom;
  pw_beam_lazy *lazy = pw_beam_as_lazy(value);
  bool is_named = false, is_open = false;
  for (uint32_t i = 0; i < lazy->type.count; i++) {
    is_named |= !lacks_atom(lazy->type.shapes[i], atom);
    is_open |= !lacks_atom(lazy->type.shapes[i], PW_BEAM_NO_VALUE);
  }
  if (!is_named && (!is_open || pw_beam_lazy_excludes(lazy, atom))) return false;
  bool first = live_seed(lazy) ? lazy->seed == atom : !lacks_atom(lazy->type.shapes[0], atom);
  if ((is_named && lazy->type.count == 1) || pw_beam_lazy_ask(beam, lazy, 2, first)) {
    lazy->decided = atom;
    return true;
  }
  if (is_named)
    pw_beam_lazy_keep(beam, lazy, lacks_atom, atom);
  else
    pw_beam_lazy_exclude(beam, lazy, atom);
  return false;
}

static bool is_open_atom(pw_beam_value value) {
  return pw_beam_is_lazy(value) && pw_beam_as_lazy(value)->type.kinds == PW_BEAM_KINDS(ATOM) &&
         is_anonymous(pw_beam_as_lazy(value));
}

bool pw_beam_lazy_began_anonymous(pw_beam_value value) { return is_open_atom(value); }

void pw_beam_lazy_keep_apart(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  a = pw_beam_peek(a), b = pw_beam_peek(b);
  if (!is_open_atom(a) || !(pw_beam_is_atom(b) || is_open_atom(b))) return;
  pw_beam_lazy_exclude(beam, pw_beam_as_lazy(a), b);
  if (pw_beam_is_lazy(b)) pw_beam_lazy_exclude(beam, pw_beam_as_lazy(b), a);
}

/* Forces a value that is known to be an atom. */
static pw_beam_value with_name(pw_beam *beam, pw_beam_value value) {
  if (!pw_beam_is_lazy(value)) return value;
  pw_beam_lazy *lazy = pw_beam_as_lazy(value);
  return lazy->decided = pw_beam_force_atom(beam, lazy);
}

bool pw_beam_lazy_same_atom(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  a = pw_beam_lazy_decided(a), b = pw_beam_lazy_decided(b);
  if (a == b) return true;
  if (!pw_beam_is_lazy(a) || !is_anonymous(pw_beam_as_lazy(a)))
    return pw_beam_lazy_is_atom(beam, b, with_name(beam, a));
  if (!pw_beam_is_lazy(b) || !is_anonymous(pw_beam_as_lazy(b)))
    return pw_beam_lazy_is_atom(beam, a, with_name(beam, b));

  pw_beam_lazy *left = pw_beam_as_lazy(a), *right = pw_beam_as_lazy(b);
  if (pw_beam_lazy_excludes(left, b)) return false;
  if (left->asked_at != beam->questions) left->asked_at = right->asked_at;
  if (!pw_beam_lazy_ask(beam, left, 2, live_seed(left) && left->seed == live_seed(right))) {
    pw_beam_lazy_keep_apart(beam, a, b);
    return false;
  }
  for (pw_beam_value rest = left->excluded; rest != PW_BEAM_NIL; rest = pw_beam_as_cons(rest)->tail)
    pw_beam_lazy_exclude(beam, right, pw_beam_as_cons(rest)->head);
  left->decided = b;
  return true;
}

pw_beam_value pw_beam_lazy_sample_atom(pw_beam *beam, uint32_t index) {
  char text[8];
  size_t start = sizeof text;
  for (uint64_t rest = (uint64_t)index + 1; rest; rest = (rest - 1) / LETTERS)
    text[--start] = (char)('a' + (rest - 1) % LETTERS);
  return pw_beam_atoms_intern(beam->atoms, text + start, sizeof text - start);
}

/* A name that the value may have, and that no other has been given. */
static pw_beam_value invent(pw_beam *beam, const pw_beam_lazy *lazy) {
  pw_beam_lazy_state *state = beam->lazy;
  uint32_t index = state->next_name;
  while (pw_beam_lazy_excludes(lazy, pw_beam_lazy_sample_atom(beam, index))) index++;
  state->next_name = index + 1;
  return pw_beam_lazy_sample_atom(beam, index);
}

pw_beam_value pw_beam_force_atom(pw_beam *beam, pw_beam_lazy *lazy) {
  assert(lazy->type.kinds == PW_BEAM_KINDS(ATOM));
  if (!is_anonymous(lazy)) return pw_beam_lazy_choose_shape(beam, lazy)->atom;
  if (!beam->lazy->has_ended) {
    /* Only one name is tried. Asking a question that may not fork records that the search was
     * narrowed. */
    const char *before = pw_path_narrow(beam->path, "the name of an atom that may be any atom");
    pw_beam_lazy_ask(beam, lazy, 2, 0);
    pw_path_narrow(beam->path, before);
  }
  return live_seed(lazy) ? lazy->seed : invent(beam, lazy);
}
