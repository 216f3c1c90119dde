/* re:run/3 on the engine of src/regex.
 *
 * As on the real VM, global matches and lists of characters go to the module's own code, which
 * comes back for each match. What the engine does not understand goes to the helper with concrete
 * arguments, so the search is narrowed there and says why. */
#ifndef PW_LANG_BEAM_REGEX_RUN_H
#define PW_LANG_BEAM_REGEX_RUN_H

#include "lang/beam/code/bif.h"

/* `arguments` are the subject, the pattern and the options. `is_first` is false for the later
 * matches of a global search, whose subject is known to be valid. May make a tail call. */
pw_beam_value pw_beam_regex_run(pw_beam *beam, const pw_beam_value *arguments, bool is_first);

#endif
