/* What is left to do in the running system when the call under analysis has ended. */
#ifndef PW_LANG_BEAM_SCHEDULER_CONCLUDE_H
#define PW_LANG_BEAM_SCHEDULER_CONCLUDE_H

#include "lang/beam/machine/activation.h"

/* Call it from a body, with the result of the call under analysis.
 *
 * If the call returned, the processes that are ready run on for a while, so that their crashes
 * become warnings. If a signal killed it, the place becomes that of the failure that sent the
 * signal. */
void pw_beam_conclude(pw_beam *beam, pw_beam_result *result);
/* The first of those, for a path that has a system and whose caller is alive. */
void pw_beam_let_others_finish(pw_beam *beam);

/* How many processes the path has had, the first included. */
size_t pw_beam_process_count(const pw_beam *beam);

#endif
