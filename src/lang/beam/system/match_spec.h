/* The match specifications of ETS. A part of one that is still lazy is taken to be a constant, and
 * never a variable such as '_'. */
#ifndef PW_LANG_BEAM_SYSTEM_MATCH_SPEC_H
#define PW_LANG_BEAM_SYSTEM_MATCH_SPEC_H

#include "lang/beam/vm/machine.h"

/* Lives in the path's heap. */
typedef struct pw_match_spec pw_match_spec;

/* From a list of {Head, Guards, Body}. Raises badarg if it is not valid. */
pw_match_spec *pw_match_spec_compile(pw_beam *beam, pw_value clauses);
/* What the first clause that fits gives, or PW_NO_VALUE. */
pw_value pw_match_spec_run(pw_beam *beam, pw_match_spec *spec, pw_value object);
/* The one value that this element must have for an object to fit, or PW_NO_VALUE. */
pw_value pw_match_spec_key(pw_beam *beam, const pw_match_spec *spec, uint32_t index);

#endif
