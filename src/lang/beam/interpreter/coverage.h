/* Line coverage and cost profiles, of the user's modules. */
#ifndef PW_LANG_BEAM_INTERPRETER_COVERAGE_H
#define PW_LANG_BEAM_INTERPRETER_COVERAGE_H

#include "explore/target/target.h"
#include "lang/beam/code/bif.h"
#include "lang/beam/code/word.h"
#include "lang/beam/machine/regexes.h"

/* For pw_target.cover: the lines of the user's modules that are loaded, as all runs so far have
 * covered them. A line counts if it starts a function, calls, or may raise. */
void pw_beam_cover(pw_beam *beam, pw_line_hits *lines);

/* Notes that this much of the running line's cost went to a regular expression. */
void pw_beam_profile_regex(pw_beam *beam, pw_beam_regex *regex, uint64_t cost);

/* At the end of a profiled path: appends its lines' costs to the profile. */
void pw_beam_vm_finish_profile(pw_beam_vm *vm);
/* Keeps or takes back the lines that first ran after a guess. */
void pw_beam_vm_settle_lines(pw_beam_vm *vm, bool have_run);

#endif
