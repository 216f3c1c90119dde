/* The schedule of a failing path, in words.
 *
 * It shows the steps that lead to the failure. The bookkeeping of libraries, such as the monitor
 * around a call to a server, is left out unless it is part of a race. */
#ifndef PW_LANG_BEAM_RACE_ACCOUNT_H
#define PW_LANG_BEAM_RACE_ACCOUNT_H

#include "lang/beam/machine/activation.h"
#include "lang/beam/process/history.h"

/* Whether more than the calling process took part. */
bool pw_beam_has_schedule(const pw_beam_history *history);
/* For ranking failures: its steps, and then its preemptions. */
uint32_t pw_beam_schedule_length(const pw_beam_history *history);
/* Once the path has ended with this result: fills in the witness's schedule. */
void pw_beam_account_for(pw_beam *beam, pw_beam_history *history, const pw_beam_result *result,
                         bool is_elixir, pw_witness *witness);

#endif
