/* Input binaries that must be valid UTF-8.
 *
 * Assuming that of every byte at the start would make all the bytes depend on each other, so the
 * solver could no longer treat each apart. It is therefore assumed only where it matters: when
 * the next character cannot be read, and when the path fails. */
#ifndef PW_LANG_BEAM_BITS_VALID_TEXT_H
#define PW_LANG_BEAM_BITS_VALID_TEXT_H

#include "lang/beam/code/bif.h"
#include "lang/beam/value/bits.h"

/* The condition that an input of `size` bytes is valid in those that the path has looked at, which
 * must be all that it ever will. */
pw_term pw_beam_valid_text_condition(pw_beam *beam, const pw_beam_store *store, pw_term size);
/* Assumes that, of a store that has a `text_size`. */
void pw_beam_valid_text_assume(pw_beam *beam, const pw_beam_store *store);
/* Notes an attempt to read a character at the start of a view of a store that has a `text_size`:
 * `size` is its bits, or 0 if there was none. Ends the path if valid text cannot give that. */
void pw_beam_valid_text_note(pw_beam *beam, const pw_beam_bits *bits, unsigned size);

#endif
