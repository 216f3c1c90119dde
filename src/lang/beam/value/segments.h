/* The bit syntax: what the interpreter's instructions build and match with.
 *
 * Any value or size passed in may be lazy or symbolic. */
#ifndef PW_LANG_BEAM_VALUE_SEGMENTS_H
#define PW_LANG_BEAM_VALUE_SEGMENTS_H

#include "lang/beam/vm/machine.h"

typedef enum pw_segment_type {
  PW_SEGMENT_INTEGER,
  PW_SEGMENT_FLOAT,
  PW_SEGMENT_BINARY,
  PW_SEGMENT_UTF8,
  PW_SEGMENT_UTF16,
  PW_SEGMENT_UTF32
} pw_segment_type;

typedef struct pw_segment_format {
  uint8_t type; /* a pw_segment_type */
  bool little;  /* `native` has been resolved */
  bool is_signed;
  bool appends;  /* a first segment, of a whole bitstring, that is likely to be extended again */
  uint32_t unit; /* 1..256; means nothing for the UTF types */
} pw_segment_format;

typedef struct pw_segment {
  pw_segment_format format;
  pw_value size; /* in units; PW_NO_VALUE for a whole bitstring, and for the UTF types */
  pw_value value;
} pw_segment;

/* <<Segment, ...>>. Raises badarg or system_limit. With no segments, the empty binary. */
pw_value pw_segments_build(pw_beam *beam, const pw_segment *segments, size_t count);

/* ---- Matching ----
 * A context is a box of PW_KIND_INTERNAL that holds a bitstring and a position, and changes in
 * place. A match that fails gives PW_NO_VALUE or false, raises nothing, and keeps the position. */

/* A context at the start of a bitstring. Given a context, returns it. Fails on anything else. */
pw_value pw_match_start(pw_beam *beam, pw_value value);
/* Reads a segment. `size` is as in pw_segment; one that is negative or no integer fails. */
pw_value pw_match_take(pw_beam *beam, pw_value context, pw_segment_format format, pw_value size);
/* Likewise, where the value is not wanted. */
bool pw_match_skip(pw_beam *beam, pw_value context, pw_segment_format format, pw_value size);
/* Reads exactly these `size` bits. */
bool pw_match_literal(pw_beam *beam, pw_value context, const uint8_t *bytes, uint64_t size);
/* Whether at least `size` bits are left, and those after them are a multiple of `unit`. */
bool pw_match_has(pw_beam *beam, pw_value context, uint64_t size, uint32_t unit);
bool pw_match_has_exactly(pw_beam *beam, pw_value context, uint64_t size);
/* The bits that are left. Keeps the position. */
pw_value pw_match_rest(pw_beam *beam, pw_value context);
/* The position, as any value that pw_match_seek understands. */
pw_value pw_match_position(pw_beam *beam, pw_value context);
void pw_match_seek(pw_beam *beam, pw_value context, pw_value position);

#endif
