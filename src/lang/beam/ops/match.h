/* Matching bitstrings with the bit syntax. Any value or size may be lazy or symbolic.
 *
 * A match context is a box of PW_BEAM_KIND_INTERNAL that holds a bitstring and a position, and
 * changes in place. A match that fails gives PW_BEAM_NO_VALUE or false, raises nothing, and
 * keeps the position. */
#ifndef PW_LANG_BEAM_OPS_MATCH_H
#define PW_LANG_BEAM_OPS_MATCH_H

#include "lang/beam/code/bif.h"
#include "lang/beam/code/segment.h"

/* A context at the start of a bitstring. Given a context, returns it. Fails on anything else. */
pw_beam_value pw_beam_match_start(pw_beam *beam, pw_beam_value value);
/* Reads a segment. `size` is as in pw_beam_segment; one that is negative or no integer fails. */
pw_beam_value pw_beam_match_take(pw_beam *beam, pw_beam_value context,
                                 pw_beam_segment_format format, pw_beam_value size);
/* Likewise, where the value is not wanted. */
bool pw_beam_match_skip(pw_beam *beam, pw_beam_value context, pw_beam_segment_format format,
                        pw_beam_value size);
/* Reads exactly these `size` bits. */
bool pw_beam_match_literal(pw_beam *beam, pw_beam_value context, const uint8_t *bytes,
                           uint64_t size);
/* Whether at least `size` bits are left, and those after them are a multiple of `unit`. */
bool pw_beam_match_has(pw_beam *beam, pw_beam_value context, uint64_t size, uint32_t unit);
bool pw_beam_match_has_exactly(pw_beam *beam, pw_beam_value context, uint64_t size);
/* The bits that are left. Keeps the position. */
pw_beam_value pw_beam_match_rest(pw_beam *beam, pw_beam_value context);
/* The position, as any value that pw_beam_match_seek understands. */
pw_beam_value pw_beam_match_position(pw_beam *beam, pw_beam_value context);
void pw_beam_match_seek(pw_beam *beam, pw_beam_value context, pw_beam_value position);

#endif
