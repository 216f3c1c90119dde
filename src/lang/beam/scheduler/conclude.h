/* What a target needs of the running system, beyond the interpreter's needs in vm/process.h. */
#ifndef PW_LANG_BEAM_SCHEDULER_CONCLUDE_H
#define PW_LANG_BEAM_SCHEDULER_CONCLUDE_H

#include "lang/beam/ops/call.h"

/* How long processes that outlive the call may run on. */
enum { PW_BEAM_LINGER_REDUCTIONS = 100 * 1000 };

/* Call it from a body, with the result of the call under analysis.
 *
 * If the call returned, the processes that are ready run on for a while, so that their crashes
 * become warnings. If a signal killed it, the place becomes that of the failure that sent the
 * signal. If it failed for want of a process that its application would have started, the path ends
 * as unsupported. */
void pw_beam_conclude(pw_beam *beam, pw_beam_result *result);

/* How many processes the path has had, the first included. */
size_t pw_beam_process_count(const pw_beam *beam);

/* Whether the device, which is not lazy, is one whose output nobody can read back. */
bool pw_beam_discards_output(pw_beam *beam, pw_beam_value device);

#endif
