/* Links, monitors, and the exit signals that they pass on. Signals arrive at once. */
#ifndef PW_LANG_BEAM_SCHEDULER_SIGNALS_H
#define PW_LANG_BEAM_SCHEDULER_SIGNALS_H

#include "lang/beam/machine/activation.h"
#include "lang/beam/process/referent.h"

void pw_beam_signal_link(pw_beam *beam, pw_beam_process *one, pw_beam_process *other);
void pw_beam_signal_unlink(pw_beam *beam, pw_beam_process *one, pw_beam_process *other);
/* The running process monitors the target, which is NULL if it is dead. */
void pw_beam_signal_monitor(pw_beam *beam, pw_beam_referent *monitor, pw_beam_process *target);
/* exit/2 from the running process. It does not return if that process, or the first, dies of it. */
void pw_beam_signal_exit(pw_beam *beam, pw_beam_process *target, pw_beam_value reason);

/* The running process, which is not the first, has returned or raised. The caller then switches
 * from it. */
void pw_beam_signal_exited(pw_beam *beam, const pw_beam_result *result);

#endif
