/* The match specifications of ETS. A part of one that is still lazy is taken to be a constant, and
 * never a variable such as '_'. */
#ifndef PW_LANG_BEAM_ETS_MATCH_SPEC_H
#define PW_LANG_BEAM_ETS_MATCH_SPEC_H

#include "lang/beam/code/bif.h"

/* Lives in the path's heap. */
typedef struct pw_beam_match_spec pw_beam_match_spec;

/* From a list of {Head, Guards, Body}. Raises badarg if it is not valid. */
pw_beam_match_spec *pw_beam_match_spec_compile(pw_beam *beam, pw_beam_value clauses);
/* What the first clause that fits gives, or PW_BEAM_NO_VALUE. */
pw_beam_value pw_beam_match_spec_run(pw_beam *beam, pw_beam_match_spec *spec, pw_beam_value object);
/* The one value that this element must have for an object to fit, or PW_BEAM_NO_VALUE. */
pw_beam_value pw_beam_match_spec_key(pw_beam *beam, const pw_beam_match_spec *spec, uint32_t index);

#endif
