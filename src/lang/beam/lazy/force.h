/* Lazy initialization, as in generalized symbolic execution: an input takes shape when the
 * program looks at it.
 *
 * A lazy value stands for all that its type allows. Each function here decides as little as it
 * can, by asking the path, and takes values that are not lazy too. A decided value stays in
 * place, so anything read from a container may be lazy, and is looked at through these. */
#ifndef PW_LANG_BEAM_LAZY_FORCE_H
#define PW_LANG_BEAM_LAZY_FORCE_H

#include "lang/beam/machine/exception.h"

/* The slow halves of the functions below. */
pw_beam_value pw_beam_lazy_force(pw_beam *beam, pw_beam_value value);
bool pw_beam_lazy_is(pw_beam *beam, pw_beam_value value, pw_beam_kinds kinds);

/* Decides the outermost layer: the kind, and an atom's name, a tuple's arity or all of a map's
 * keys. The result is not lazy, though its parts may be. Test the kind first, so that a type error
 * is one path and not one for each wrong kind. */
static inline pw_beam_value pw_beam_force(pw_beam *beam, pw_beam_value value) {
  return pw_beam_is_lazy(value) ? pw_beam_lazy_force(beam, value) : value;
}

/* Decides only whether the value is of one of these kinds. */
static inline bool pw_beam_is(pw_beam *beam, pw_beam_value value, pw_beam_kinds kinds) {
  return pw_beam_is_lazy(value) ? pw_beam_lazy_is(beam, value, kinds)
                                : kinds >> pw_beam_kind_of(value) & 1;
}

/* The forced value if it is of one of these kinds; otherwise raises badarg. */
static inline pw_beam_value pw_beam_expect(pw_beam *beam, pw_beam_value value,
                                           pw_beam_kinds kinds) {
  if (!pw_beam_is(beam, value, kinds)) pw_beam_badarg(beam);
  return pw_beam_force(beam, value);
}

#endif
