/* Lazy atoms. One that may be any atom is anonymous: it has no name until the program needs one,
 * and only knows which atoms it is not. Its name is then a symbolic binary. A type allows either
 * any atom or some named ones, never both. */
#ifndef PW_LANG_BEAM_LAZY_ATOMS_H
#define PW_LANG_BEAM_LAZY_ATOMS_H

#include "lang/beam/lazy/state.h"

/* Decides only whether a lazy value is this atom. */
bool pw_beam_lazy_is_atom(pw_beam *beam, pw_beam_value value, pw_beam_value atom);
/* For two values that are known to be atoms. Forcing them would invent their names. */
bool pw_beam_lazy_same_atom(pw_beam *beam, pw_beam_value a, pw_beam_value b);
/* Whether the value, which has not been peeked at, began as an anonymous atom. */
bool pw_beam_lazy_began_anonymous(pw_beam_value value);

/* The name of a value that is known to be an atom, as a binary. It is symbolic if the atom is
 * anonymous, and the path keeps inputs symbolic. */
pw_beam_value pw_beam_lazy_atom_name(pw_beam *beam, pw_beam_value atom);
/* The anonymous atom that this very binary is the name of, or PW_BEAM_NO_VALUE. */
pw_beam_value pw_beam_lazy_atom_of_name(pw_beam *beam, pw_beam_value name);
/* Before an input is taken from the path: gives atoms that differ names that differ. That ties
 * their bytes together, so it is put off until then. */
void pw_beam_lazy_keep_names_apart(pw_beam *beam);
/* Whether the value is an atom that may still be any. */
bool pw_beam_lazy_is_anonymous(pw_beam_value value);

/* Decides the name of a value that can only be an atom. */
pw_beam_value pw_beam_force_atom(pw_beam *beam, pw_beam_lazy *lazy);
/* a, b, ..., z, aa, ab... as an atom. */
pw_beam_value pw_beam_lazy_sample_atom(pw_beam *beam, uint32_t index);
/* If the first may be any atom and the second is an atom, makes them differ without a question. */
void pw_beam_lazy_keep_apart(pw_beam *beam, pw_beam_value a, pw_beam_value b);

#endif
