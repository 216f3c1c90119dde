/* Inputs that take shape when the program looks at them.
 *
 * A lazy value stands for all that its type allows. Each function here decides as little as it can,
 * by asking the path, and takes values that are not lazy too. A decided value stays in place, so
 * anything read from a container may be lazy, and is looked at through these. */
#ifndef PW_LANG_BEAM_LAZY_FORCE_H
#define PW_LANG_BEAM_LAZY_FORCE_H

#include "lang/beam/machine/machine.h"

/* The slow halves of the functions below. */
pw_beam_value pw_beam_lazy_decided(pw_beam_value lazy);
pw_beam_value pw_beam_lazy_force(pw_beam *beam, pw_beam_value value);
bool pw_beam_lazy_is(pw_beam *beam, pw_beam_value value, pw_beam_kinds kinds);

/* What the value has been decided to be, or else a lazy value. Asks nothing. */
static inline pw_beam_value pw_beam_peek(pw_beam_value value) {
  return pw_beam_is_lazy(value) ? pw_beam_lazy_decided(value) : value;
}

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

/* ---- For a value that is still lazy after pw_beam_peek ---- */

bool pw_beam_lazy_is_atom(pw_beam *beam, pw_beam_value value, pw_beam_value atom);
/* For two values that are known to be atoms. Forcing them would invent their names. */
bool pw_beam_lazy_same_atom(pw_beam *beam, pw_beam_value a, pw_beam_value b);
bool pw_beam_lazy_is_tuple(pw_beam *beam, pw_beam_value lazy, uint32_t arity);
bool pw_beam_lazy_is_fun(pw_beam *beam, pw_beam_value lazy, uint32_t arity);
/* The length of a proper list, as an integer that may be symbolic, without deciding its cells.
 * PW_BEAM_NO_VALUE if the value may be anything but a proper list. */
pw_beam_value pw_beam_lazy_length(pw_beam *beam, pw_beam_value value);
/* For a value known to be a map: the key's value or PW_BEAM_NO_VALUE, leaving other keys undecided.
 */
pw_beam_value pw_beam_lazy_map_find(pw_beam *beam, pw_beam_value map, pw_beam_value key);
/* Likewise the map with the key set, or removed if `value` is PW_BEAM_NO_VALUE. */
pw_beam_value pw_beam_lazy_map_put(pw_beam *beam, pw_beam_value map, pw_beam_value key,
                                   pw_beam_value value);

/* The rest of a proper list that is worked out from a bitstring only if the program looks at it, so
 * that what it never reads forks no paths. `resume` gives a value of one of the `kinds`, which is
 * not lazy, and raises nothing. If the path has ended by then it gets concrete bits, and must not
 * charge for them. */
typedef pw_beam_value pw_beam_lazy_resume(pw_beam *beam, pw_beam_value bits, const void *data);
pw_beam_value pw_beam_lazy_defer(pw_beam *beam, pw_beam_kinds kinds, pw_beam_lazy_resume *resume,
                                 pw_beam_value bits, const void *data);

/* Warns if an integer that is compared with `bound` is an input's size, which cannot pass that. */
void pw_beam_lazy_note_bound(pw_beam *beam, pw_term size, int64_t bound);
/* Whether the value, which has not been peeked at, began as an atom that might have any name. */
bool pw_beam_lazy_began_anonymous(pw_beam_value value);

/* A copy with nothing lazy or symbolic in it. The other values that it might have had are not
 * explored, and the result says that the search was narrowed for this cause. */
pw_beam_value pw_beam_concretize_value(pw_beam *beam, pw_beam_value value, const char *cause);

#endif
