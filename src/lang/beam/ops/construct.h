/* Building bitstrings with the bit syntax. Any value or size may be lazy or symbolic. */
#ifndef PW_LANG_BEAM_OPS_CONSTRUCT_H
#define PW_LANG_BEAM_OPS_CONSTRUCT_H

#include "lang/beam/code/bif.h"
#include "lang/beam/code/segment.h"

typedef struct pw_beam_segment {
  pw_beam_segment_format format;
  pw_beam_value size; /* in units; PW_BEAM_NO_VALUE for a whole bitstring, and for the UTF types */
  pw_beam_value value;
} pw_beam_segment;

/* <<Segment, ...>>. Raises badarg or system_limit. With no segments, the empty binary. */
pw_beam_value pw_beam_construct(pw_beam *beam, const pw_beam_segment *segments, size_t count);

#endif
