/* What is left to do in the running system when the call under analysis has ended. */
#ifndef PW_LANG_BEAM_SCHEDULER_CONCLUDE_H
#define PW_LANG_BEAM_SCHEDULER_CONCLUDE_H

#include "lang/beam/machine/activation.h"

/* Call it from a body, with the result of the call under analysis.
 *
 * If the call returned, the processes that are ready run on for a while, so that their crashes
 * become warnings. If a signal killed it, the place becomes that of the failure that sent the
 * signal. If it failed for want of a process that its application would have started, the path ends
 * as unsupported. */
void pw_beam_conclude(pw_beam *beam, pw_beam_result *result);

/* How many processes the path has had, the first included. */
size_t pw_beam_process_count(const pw_beam *beam);

#endif
