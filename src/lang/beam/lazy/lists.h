/* Lazy lists. Each cell is a choice, until the program asks for the length. The rest of the list
 * then has a variable for it, so `length(L) > 100` is one decision. */
#ifndef PW_LANG_BEAM_LAZY_LISTS_H
#define PW_LANG_BEAM_LAZY_LISTS_H

#include "lang/beam/lazy/state.h"

/* The length of a proper list, as an integer that may be symbolic, without deciding its cells.
 * PW_BEAM_NO_VALUE if the value may be anything but a proper list. */
pw_beam_value pw_beam_lazy_length(pw_beam *beam, pw_beam_value value);

/* For a list that has a length: decides whether it is empty. */
void pw_beam_lazy_split_list(pw_beam *beam, pw_beam_lazy *lazy);
/* Makes the cell of a value that can only be one. Its head and tail are lazy. */
pw_beam_value pw_beam_force_cons(pw_beam *beam, pw_beam_lazy *lazy);
/* For a list that has a length, once the path has ended: as many simplest elements as the model
 * says. */
pw_beam_value pw_beam_witness_of_list(pw_beam *beam, const pw_beam_lazy *lazy);

#endif
