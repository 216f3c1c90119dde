/* Failures that only come from something not being started or configured. */
#ifndef PW_LANG_BEAM_START_MISSING_H
#define PW_LANG_BEAM_START_MISSING_H

#include "lang/beam/machine/activation.h"

/* A bit for each pw_beam_miss_kind that the path has looked up and never had. */
unsigned pw_beam_missing_kinds(pw_beam *beam);
/* If the failure comes from such a thing, words it in the heap: "the table cache". Otherwise NULL.
 * Asks nothing. */
const char *pw_beam_missing_cause(pw_beam *beam, const pw_beam_result *failure);
/* Call it from a body, after pw_beam_conclude. If the call has failed for such a cause, ends the
 * path as unsupported, with the options that get past it. */
void pw_beam_missing_excuse(pw_beam *beam, const pw_beam_result *result);

#endif
