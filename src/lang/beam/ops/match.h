/* The bit syntax: what the interpreter's instructions build and match with.
 *
 * Any value or size passed in may be lazy or symbolic. */
#ifndef PW_LANG_BEAM_OPS_MATCH_H
#define PW_LANG_BEAM_OPS_MATCH_H

#include "lang/beam/machine/machine.h"

typedef enum pw_beam_segment_type {
  PW_BEAM_SEGMENT_INTEGER,
  PW_BEAM_SEGMENT_FLOAT,
  PW_BEAM_SEGMENT_BINARY,
  PW_BEAM_SEGMENT_UTF8,
  PW_BEAM_SEGMENT_UTF16,
  PW_BEAM_SEGMENT_UTF32
} pw_beam_segment_type;

typedef struct pw_beam_segment_format {
  uint8_t type; /* a pw_beam_segment_type */
  bool little;  /* `native` has been resolved */
  bool is_signed;
  bool appends;  /* a first segment, of a whole bitstring, that is likely to be extended again */
  uint32_t unit; /* 1..256; means nothing for the UTF types */
} pw_beam_segment_format;

typedef struct pw_beam_segment {
  pw_beam_segment_format format;
  pw_beam_value size; /* in units; PW_BEAM_NO_VALUE for a whole bitstring, and for the UTF types */
  pw_beam_value value;
} pw_beam_segment;

/* <<Segment, ...>>. Raises badarg or system_limit. With no segments, the empty binary. */
pw_beam_value pw_beam_construct(pw_beam *beam, const pw_beam_segment *segments, size_t count);

/* ---- Matching ----
 * A context is a box of PW_BEAM_KIND_INTERNAL that holds a bitstring and a position, and changes in
 * place. A match that fails gives PW_BEAM_NO_VALUE or false, raises nothing, and keeps the
 * position. */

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
