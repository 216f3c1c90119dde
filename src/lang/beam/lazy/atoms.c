#include "lang/beam/lazy/atoms.h"

#include "lang/beam/bits/compare.h"
#include "lang/beam/bits/size.h"
#include "lang/beam/bits/valid_text.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/lazy/scalars.h"
#include "lang/beam/machine/location.h"
#include "lang/beam/machine/machine.h"
#include "lang/beam/value/list.h"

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

static pw_beam_value spell(pw_beam *beam, pw_beam_value atom) {
  size_t size = 0;
  const char *text = pw_beam_atoms_text(beam->atoms, atom, &size);
  return pw_beam_new_bits(beam->heap, text, 8 * size);
}

/* Whether the lazy atom, which has a name, has this one. */
static bool has_name(pw_beam *beam, pw_beam_lazy *lazy, pw_beam_value name) {
  if (beam->lazy->has_ended)
    return !pw_beam_bits_order(pw_beam_witness(beam, lazy->name), pw_beam_witness(beam, name));
  if (lazy->asked_at == beam->questions) pw_beam_join(beam);
  bool is_same = pw_beam_branch(beam, pw_beam_bits_equal(beam, lazy->name, name));
  beam->joining = false;
  lazy->asked_at = beam->questions;
  return is_same;
}

/* Assumes that the name is none of the concrete atoms that the lazy one is known not to be. */
static void avoid_excluded(pw_beam *beam, const pw_beam_lazy *lazy) {
  PW_BEAM_EACH (cell, lazy->excluded) {
    pw_beam_value other = pw_beam_peek(cell->head);
    if (pw_beam_is_atom(other))
      pw_beam_assume(
          beam, pw_term_not(beam->terms, pw_beam_bits_equal(beam, lazy->name, spell(beam, other))));
  }
}

static void give_name(pw_beam *beam, pw_beam_lazy *lazy, pw_beam_value name) {
  lazy->name = name;
  beam->lazy->named = pw_beam_new_cons(beam->heap, pw_beam_lazy_value(lazy), beam->lazy->named);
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
  if (lazy->name ? has_name(beam, lazy, spell(beam, atom))
                 : (is_named && lazy->type.count == 1) || pw_beam_lazy_ask(beam, lazy, 2, first)) {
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

bool pw_beam_lazy_is_anonymous(pw_beam_value value) { return is_open_atom(pw_beam_peek(value)); }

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
  if (left->name && right->name
          ? !has_name(beam, left, right->name)
          : !pw_beam_lazy_ask(beam, left, 2, live_seed(left) && left->seed == live_seed(right))) {
    pw_beam_lazy_keep_apart(beam, a, b);
    return false;
  }
  for (pw_beam_value rest = left->excluded; rest != PW_BEAM_NIL; rest = pw_beam_as_cons(rest)->tail)
    pw_beam_lazy_exclude(beam, right, pw_beam_as_cons(rest)->head);
  left->decided = b;
  if (left->name && !right->name) give_name(beam, right, left->name);
  if (right->name && !beam->lazy->has_ended) avoid_excluded(beam, right);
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
  pw_beam_value module = lazy->type.shapes[0]->example;
  if (module && !pw_beam_lazy_excludes(lazy, module)) return module;
  uint32_t index = state->next_name;
  while (pw_beam_lazy_excludes(lazy, pw_beam_lazy_sample_atom(beam, index))) index++;
  state->next_name = index + 1;
  return pw_beam_lazy_sample_atom(beam, index);
}

/* ---- Symbolic names ---- */

static const char ONE_NAME[] = "the name of an atom that may be any atom";

pw_beam_value pw_beam_lazy_atom_name(pw_beam *beam, pw_beam_value atom) {
  static const pw_beam_shape text = {.kind = PW_BEAM_KIND_BITS, .bits = {0, 8, true}};
  static const pw_beam_shape *shapes[] = {&text};
  atom = pw_beam_peek(atom);
  if (!is_open_atom(atom) || !beam->path->wants.keeps_symbolic)
    return spell(beam, with_name(beam, atom));
  pw_beam_lazy *lazy = pw_beam_as_lazy(atom);
  if (lazy->name) return lazy->name;
  if (pw_beam_is_inspecting(beam)) return spell(beam, pw_beam_sample_value(beam, atom, ONE_NAME));
  pw_beam_value seed = spell(beam, live_seed(lazy) ? lazy->seed : invent(beam, lazy));
  pw_beam_type type = {.shapes = shapes, .count = 1, .kinds = PW_BEAM_KINDS(BITS)};
  give_name(beam, lazy, pw_beam_force_bits(beam, pw_beam_lazy_make(beam, &type, seed)));
  int64_t most = PW_MAX(8 * PW_BEAM_MAX_INPUT_NAME, pw_beam_as_bits(seed)->size);
  pw_beam_rely_on(beam, PW_BEAM_ASSUME_NAME_SIZE);
  pw_beam_assume(beam, pw_term_not(beam->terms, pw_beam_bits_at_least(
                                                    beam, pw_beam_as_bits(lazy->name), most + 8)));
  avoid_excluded(beam, lazy);
  return lazy->name;
}

pw_beam_value pw_beam_lazy_atom_of_name(pw_beam *beam, pw_beam_value name) {
  pw_beam_bits given = pw_beam_bits_normalize(*pw_beam_as_bits(name));
  PW_BEAM_EACH (cell, pw_beam_lazy_state_of(beam)->named) {
    pw_beam_bits own = pw_beam_bits_normalize(*pw_beam_as_bits(pw_beam_as_lazy(cell->head)->name));
    if (own.store == given.store && !given.offset && own.size == given.size &&
        own.extra == given.extra)
      return cell->head;
  }
  return PW_BEAM_NO_VALUE;
}

/* Names mostly can differ in their size or their first byte, which takes no question. */
static void assume_different(pw_beam *beam, pw_beam_value a, pw_beam_value b) {
  pw_terms *terms = beam->terms;
  const pw_beam_bits *left = pw_beam_as_bits(a), *right = pw_beam_as_bits(b);
  pw_term start_alike = pw_term_if(terms, pw_beam_bits_at_least(beam, left, 8),
                                   pw_beam_bits_agree(beam, left, right, 8), PW_TRUE);
  pw_term look_alike = pw_term_binary(
      terms, PW_OP_AND, start_alike, pw_term_binary(terms, PW_OP_EQUAL, left->extra, right->extra));
  if (!pw_beam_prefer(beam, pw_term_not(terms, look_alike)))
    pw_beam_assume(beam, pw_term_not(terms, pw_beam_bits_equal(beam, a, b)));
}

void pw_beam_lazy_keep_names_apart(pw_beam *beam) {
  PW_BEAM_EACH (cell, pw_beam_lazy_state_of(beam)->named) {
    const pw_beam_lazy *lazy = pw_beam_as_lazy(cell->head);
    avoid_excluded(beam, lazy);
    PW_BEAM_EACH (excluded, lazy->excluded) {
      pw_beam_value other = pw_beam_peek(excluded->head);
      if (pw_beam_is_lazy(other) && pw_beam_as_lazy(other)->name)
        assume_different(beam, lazy->name, pw_beam_as_lazy(other)->name);
    }
  }
}

/* The atom that the name is for one input. It is valid text unless the path was cut short. */
static pw_beam_value read_name(pw_beam *beam, const pw_beam_lazy *lazy) {
  bool has_ended = beam->lazy->has_ended, was_sampling = beam->lazy->is_sampling;
  if (!has_ended) pw_beam_valid_text_assume(beam, pw_beam_as_bits(lazy->name)->store);
  beam->lazy->is_sampling = false;
  pw_beam_value name = has_ended ? pw_beam_witness(beam, lazy->name)
                                 : pw_beam_concretize_value(beam, lazy->name, ONE_NAME);
  beam->lazy->is_sampling = was_sampling;
  size_t size;
  const char *text = (const char *)pw_beam_binary_bytes(name, &size);
  return pw_beam_atoms_is_valid(text, size) ? pw_beam_atoms_intern_dynamic(beam->atoms, text, size)
                                            : invent(beam, lazy);
}

pw_beam_value pw_beam_force_atom(pw_beam *beam, pw_beam_lazy *lazy) {
  assert(lazy->type.kinds == PW_BEAM_KINDS(ATOM));
  if (!is_anonymous(lazy)) return pw_beam_lazy_choose_shape(beam, lazy)->atom;
  if (lazy->name) return read_name(beam, lazy);
  if (beam->lazy->has_ended) {
    /* The names that this one must avoid are read first. */
    PW_BEAM_EACH (cell, lazy->excluded) {
      pw_beam_value other = pw_beam_peek(cell->head);
      if (pw_beam_is_lazy(other) && pw_beam_as_lazy(other)->name) with_name(beam, other);
    }
  } else {
    /* Only one name is tried. Asking a question that may not fork records that the search was
     * narrowed. */
    const char *before = pw_path_narrow(beam->path, ONE_NAME);
    pw_beam_lazy_ask(beam, lazy, 2, 0);
    pw_path_narrow(beam->path, before);
  }
  return live_seed(lazy) ? lazy->seed : invent(beam, lazy);
}
