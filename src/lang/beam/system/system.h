/* What a target needs of the running system, beyond the interpreter's needs in vm/process.h. */
#ifndef PW_LANG_BEAM_SYSTEM_SYSTEM_H
#define PW_LANG_BEAM_SYSTEM_SYSTEM_H

#include "lang/beam/vm/call.h"

/* Call it from a body, with the result of the call under analysis.
 *
 * If the call returned, the processes that are ready run on for a while, so that their crashes
 * become warnings. If a signal killed it, the place becomes that of the failure that sent the
 * signal. If it failed for want of a process that its application would have started, the path ends
 * as unsupported. */
void pw_system_conclude(pw_beam *beam, pw_result *result);

/* Whether the device, which is not lazy, is one whose output nobody can read back. */
bool pw_system_discards_output(pw_beam *beam, pw_value device);

#endif
