/* Edits of the values that spell something: binaries, lists of characters and the names of atoms.
 * Each is written into the stock's `text`, edited there, and made a value again. */
#ifndef PW_LANG_BEAM_MUTATION_TEXT_H
#define PW_LANG_BEAM_MUTATION_TEXT_H

#include "lang/beam/input/type.h"
#include "lang/beam/mutation/stock.h"

/* Replaces the text with a bitstring's bytes, or with a list or a name in UTF-8. False for any
 * other value, and for a list of anything but characters. */
bool pw_beam_text_load(pw_beam_stock *stock, pw_beam_value value, pw_text *text);
/* One edit: havoc's, or one that knows of Unicode, of numerals or of limits on length. */
void pw_beam_text_edit(pw_beam_stock *stock);
/* Brings it to this many bytes, by cutting it or by repeating a piece of it. */
void pw_beam_text_resize(pw_beam_stock *stock, size_t size);
/* The text as a value of a shape of bitstrings, lists or atoms. It is made valid UTF-8, and given a
 * size, where the shape needs that. PW_BEAM_NO_VALUE if it cannot be one. */
pw_beam_value pw_beam_text_store(pw_beam_stock *stock, const pw_beam_shape *shape);
/* Makes each byte that is no part of a character an ASCII one. */
void pw_beam_text_repair(pw_text *text);

#endif
